import { fromFile } from 'geotiff';
import type { ImageTags } from './image-scale';

const TAG = {
  description: 270,
  xResolution: 282,
  yResolution: 283,
  resolutionUnit: 296,
  zeiss: 34118,
  feiOld: 34680,
  fei: 34682,
};

/** The tags of the first page that can hold a scale. */
export async function readTiffTags(path: string, widthPx: number): Promise<ImageTags> {
  const tiff = await fromFile(path);
  try {
    const directory = await tiff.requestIFD(0);
    const read = (tag: number): Promise<unknown> => directory.loadValue(tag);
    const text = async (tag: number): Promise<string | undefined> => {
      const value = await read(tag);
      return value instanceof Uint8Array
        ? new TextDecoder().decode(value)
        : typeof value === 'string'
          ? value
          : undefined;
    };
    const fraction = async (tag: number): Promise<number> => {
      const [numerator, denominator] = ((await read(tag)) ?? []) as number[];
      return numerator / denominator;
    };
    const unitCode = Number((await read(TAG.resolutionUnit)) ?? 2);
    const x = await fraction(TAG.xResolution);
    return {
      widthPx,
      description: await text(TAG.description),
      fei: (await text(TAG.fei)) ?? (await text(TAG.feiOld)),
      zeiss: await text(TAG.zeiss),
      resolution: {
        x,
        y: (await fraction(TAG.yResolution)) || x,
        unit: unitCode === 2 ? 'inch' : unitCode === 3 ? 'cm' : null,
      },
    };
  } finally {
    await tiff.close();
  }
}
