import type { GreyImage } from '../../native/imaging/image';
import { InputError } from '../../native/input-error';
import { decodeGrey } from '../formats/image';
import { openImage } from '../formats/image-source';

export async function readCrop(path: string, largestPx: number): Promise<GreyImage> {
  const source = await openImage(path);
  if (source.width * source.height > largestPx)
    throw new InputError('This is too large to be the crop of one defect. Analyse it as a micrograph.');
  return decodeGrey(source);
}
