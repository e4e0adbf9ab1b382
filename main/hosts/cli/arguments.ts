import { InvalidArgumentError } from 'commander';
import { typedNumber } from '../../../native/wording';

export function positiveNumber(text: string): number {
  const value = typedNumber(text);
  if (!(value > 0 && Number.isFinite(value))) throw new InvalidArgumentError('Give a number above zero, such as 0.55.');
  return value;
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function foldCount(text: string): number {
  if (wholeNumber(text) === 1 || wholeNumber(text) > 100) throw new InvalidArgumentError('Give 0, or 2 to 100.');
  return Number(text);
}

export function endingIn(...endings: string[]): (path: string) => string {
  return (path) => {
    if (!endings.some((ending) => path.toLowerCase().endsWith(`.${ending}`)))
      throw new InvalidArgumentError(`The name must end in .${endings.join(' or .')}.`);
    return path;
  };
}
