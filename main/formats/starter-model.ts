import starterText from '../../resources/starter-model.json?raw';
import { parseModel, type Model } from './model-file';

let starter: Model | undefined;

export function starterModel(): Model {
  return (starter ??= parseModel(starterText, 'The starter model'));
}
