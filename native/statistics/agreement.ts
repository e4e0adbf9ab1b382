import { sum } from './summary';

interface Rating {
  first: string;
  second: string;
  weight: number;
}

/** Cohen's kappa. Null where there are no ratings, or both raters only ever said one and the same thing. */
export function cohensKappa(ratings: Rating[]): number | null {
  const shareOf = (test: (rating: Rating) => boolean): number =>
    sum(ratings.filter(test).map(({ weight }) => weight)) / sum(ratings.map(({ weight }) => weight));
  const names = [...new Set(ratings.map(({ first }) => first))];
  const chance = sum(
    names.map((name) => shareOf(({ first }) => first === name) * shareOf(({ second }) => second === name)),
  );
  return ratings.length === 0 || chance > 1 - 1e-12
    ? null
    : (shareOf(({ first, second }) => first === second) - chance) / (1 - chance);
}
