/** The side of the tiles that the core cuts and the window lays out. */
export const TILE_PX = 512;
