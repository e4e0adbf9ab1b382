import { z } from 'zod';

/** Raised whenever the same image and recipe would give another result. */
export const ALGORITHM_VERSION = 1;

const poreColour = z.enum(['automatic', 'black', 'white']);

/** Each setting's default, label and help. The recipe form is built from this. */
export const recipeSchema = z.object({
  method: z
    .enum(['guarded', 'plain-otsu'])
    .default('guarded')
    .meta({
      title: 'Threshold',
      description:
        'Guarded removes shading, resin and bars first. Plain Otsu takes the whole image as it is, like the paper.',
      options: { guarded: 'Guarded Otsu on the specimen', 'plain-otsu': 'Plain Otsu on the whole image' },
    }),
  grey: z
    .enum(['green', 'luma'])
    .default('green')
    .meta({
      title: 'Grey from colour',
      description: 'Green is the sharpest channel of a camera, and the fastest to read.',
      options: { green: 'Green channel', luma: 'Luma (as OpenCV)' },
    }),
  blur: z
    .enum(['when-noisy', 'always', 'never'])
    .default('when-noisy')
    .meta({
      title: 'Blur (5 × 5 Gaussian)',
      description: 'A blur calms noise, but it also removes the smallest pores and the finest cracks.',
      options: { 'when-noisy': 'Only noisy images', always: 'Always', never: 'Never' },
    }),
  region: z
    .enum(['specimen', 'centre'])
    .default('specimen')
    .meta({
      title: 'Region',
      description: 'The central square needs a scale. A region drawn on a micrograph takes precedence.',
      options: { specimen: 'The whole specimen', centre: 'The central 2 × 2 mm' },
    }),
  noiseFloorPx: z.int().min(1).max(10_000).default(4).meta({
    title: 'Noise floor (pixels)',
    description: 'Dark specks of fewer pixels are noise. Binary masks have none, and keep every pixel.',
  }),
  smallestDiameterUm: z.number().min(0).max(10_000).default(0).meta({
    title: 'Smallest defect (µm)',
    description:
      'Defects of a smaller equivalent diameter are neither listed nor counted in the porosity. Needs a scale.',
  }),
  maskHoles: z.boolean().default(true).meta({
    title: 'Leave out designed holes',
    description: 'Channels and lattice cells: compact openings of 0.5 mm or more that dwarf the pores.',
  }),
});
export type Recipe = z.infer<typeof recipeSchema>;

export const RECIPE_PRESETS = {
  default: recipeSchema.parse({}),
  paper: recipeSchema.parse({
    method: 'plain-otsu',
    grey: 'luma',
    blur: 'always',
    region: 'centre',
    noiseFloorPx: 1,
    maskHoles: false,
  }),
};

const coordinate = z.number().min(-1e6).max(1e6);
const polygon = z
  .array(z.tuple([coordinate, coordinate]))
  .min(3)
  .max(2000);

/** What a person has set for one micrograph, on top of the recipe. */
export const adjustmentsSchema = z.object({
  /** A share of the metal's grey; under plain Otsu, of white. */
  threshold: z.number().min(0.02).max(0.98).nullable().default(null),
  region: polygon.nullable().default(null),
  exclusions: z.array(polygon).max(500).default([]),
  maskPores: poreColour.default('automatic'),
});
export type Adjustments = z.infer<typeof adjustmentsSchema>;

export const NO_ADJUSTMENTS = adjustmentsSchema.parse({});
