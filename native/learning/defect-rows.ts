export interface DefectKey {
  analysisId: number;
  index: number;
}

/** The defects of several analyses, numbered straight through. `starts` has one more entry, for the end. */
export interface DefectRows {
  analysisIds: number[];
  starts: number[];
}

export function defectRows(analyses: { id: number; count: number }[]): DefectRows {
  const starts = [0];
  for (const { count } of analyses) starts.push(starts[starts.length - 1] + count);
  return { analysisIds: analyses.map(({ id }) => id), starts };
}

export function firstRows({ analysisIds, starts }: DefectRows): Map<number, number> {
  return new Map(analysisIds.map((id, place) => [id, starts[place]]));
}

export function defectInRow({ analysisIds, starts }: DefectRows, row: number): DefectKey {
  let place = 0;
  for (let beyond = analysisIds.length; beyond - place > 1;) {
    const middle = (place + beyond) >> 1;
    if (starts[middle] <= row) place = middle;
    else beyond = middle;
  }
  return { analysisId: analysisIds[place], index: row - starts[place] };
}
