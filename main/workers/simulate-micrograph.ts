import sharp from 'sharp';
import { simulateSection, type SectionSettings } from '../../native/simulation/section';

/** Writes a simulated section as a TIFF that states its scale. */
export async function simulateMicrograph({
  path,
  settings,
}: {
  path: string;
  settings: Partial<SectionSettings> & { umPerPx: number };
}): Promise<void> {
  const { width, height, data } = simulateSection(settings).image;
  const pxPerMm = 1000 / settings.umPerPx;
  await sharp(data, { raw: { width, height, channels: 1 } })
    .toColourspace('b-w')
    .tiff({ compression: 'jpeg', quality: 92, xres: pxPerMm, yres: pxPerMm, resolutionUnit: 'cm' })
    .toFile(path);
}
