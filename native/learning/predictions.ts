export const FLAGS = [null, 'too small to have a shape', 'unlike the training data'] as const;

/** `classes` indexes the classifier's names. `flags` indexes `FLAGS`. */
export interface Predictions {
  classes: Uint8Array;
  confidences: Float32Array;
  /** How far outside its class's training range each defect lies, as a share of the whole range. */
  novelty: Float32Array;
  flags: Uint8Array;
}
export const NO_CLASS = 255;

/** Fewer pixels than this have no shape to speak of. */
export const FEWEST_SHAPE_PX = 20;
