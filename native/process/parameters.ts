/** A part's process settings. `units` gives each unit's size in the first, which is the one that is stored. */
export const PARAMETERS = {
  powerW: { label: 'Power', units: { W: 1, kW: 1000 } },
  speedMmS: { label: 'Speed', units: { 'mm/s': 1, 'm/s': 1000, 'cm/s': 10, 'mm/min': 1 / 60, 'm/min': 1000 / 60 } },
  pointDistanceUm: { label: 'Point distance', units: { µm: 1, mm: 1000 } },
  exposureUs: { label: 'Exposure', units: { µs: 1, ms: 1000 } },
  hatchUm: { label: 'Hatch', units: { µm: 1, mm: 1000 } },
  layerUm: { label: 'Layer', units: { µm: 1, mm: 1000 } },
  energyJMm3: { label: 'Energy density', units: { 'J/mm³': 1, 'J/cm³': 0.001 } },
  densityPercent: { label: 'Measured density', units: { '%': 1, 'share of 1': 100 } },
} satisfies Record<string, { label: string; units: Record<string, number> }>;

export type ParameterName = keyof typeof PARAMETERS;
export type Parameters = Partial<Record<ParameterName, number>>;
export const PARAMETER_NAMES = Object.keys(PARAMETERS) as ParameterName[];

export function parameterTitle(name: ParameterName): string {
  return `${PARAMETERS[name].label} (${Object.keys(PARAMETERS[name].units)[0]})`;
}

/**
 * The given settings with what follows from them: the speed of a pulsed laser, and the energy density P / (v · h · t).
 * A stated energy density is used only where it cannot be computed, so that it never goes stale.
 */
export function completed(given: Parameters): Parameters {
  const { powerW, pointDistanceUm, exposureUs, hatchUm, layerUm } = given;
  const speedMmS =
    given.speedMmS ?? (pointDistanceUm && exposureUs ? (1000 * pointDistanceUm) / exposureUs : undefined);
  const energyJMm3 =
    powerW && speedMmS && hatchUm && layerUm ? (1e6 * powerW) / (speedMmS * hatchUm * layerUm) : given.energyJMm3;
  return { ...given, speedMmS, energyJMm3 };
}
