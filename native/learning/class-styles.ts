import { ARTEFACT, UNSURE } from './classes';

/** How a class is shown everywhere: in the window, on overlays and in reports. */
export interface ClassStyle {
  name: string;
  label: string;
  /** Also its key when labelling. */
  letter: string;
  colour: string;
  guide: string;
}

/** The colours are Okabe and Ito's, which stay apart under every common colour blindness. */
const STANDARD_CLASSES: ClassStyle[] = [
  {
    name: 'keyhole',
    label: 'Keyhole',
    letter: 'K',
    colour: '#e69f00',
    guide: 'Large, rounded and often a little irregular. Left by a vapour cavity when the energy is too high.',
  },
  {
    name: 'lack_of_fusion',
    label: 'Lack of fusion',
    letter: 'L',
    colour: '#56b4e9',
    guide: 'Flat or branched, with sharp tips, often along a layer and with unmelted powder inside. Too little energy.',
  },
  {
    name: 'process_pore',
    label: 'Process pore',
    letter: 'P',
    colour: '#009e73',
    guide: 'Small and round: gas from the powder or the melt, scattered at random.',
  },
  {
    name: 'crack',
    label: 'Crack',
    letter: 'C',
    colour: '#cc79a7',
    guide: 'Long, thin and jagged, often along the build direction.',
  },
  {
    name: ARTEFACT,
    label: 'Artefact',
    letter: 'A',
    colour: '#f0e442',
    guide: 'A scratch, dust, a stain or a pull-out. This label takes its area out of the porosity.',
  },
  {
    name: UNSURE,
    label: 'Unsure',
    letter: 'U',
    colour: '#b0b0b0',
    guide: 'Cannot be decided. It counts as porosity, and never trains a model.',
  },
];

const SPARE_COLOURS = ['#d55e00', '#0072b2', '#882255', '#44aa99', '#999933', '#aa4499', '#332288', '#ddcc77'];
export const UNCLASSIFIED: ClassStyle = { name: '', label: 'Unclassified', letter: '–', colour: '#ff5c5c', guide: '' };

/** The starter has seen no gas pore over 23 µm, and an outline cannot tell a larger one from a keyhole. */
export const STARTER_KEYHOLE_LABEL = 'Keyhole or large gas pore';

/** The standard classes and a lab's own, each of those with the next free letter and colour. */
export function classStyles(names: string[]): ClassStyle[] {
  const styles = [...STANDARD_CLASSES];
  for (const name of names) {
    if (styles.some((style) => style.name === name)) continue;
    const initials = name.toUpperCase().match(/\b[A-Z]/g) ?? [];
    const letter = [...initials, ...'BDEFGIMNOQRTVWXY123456789'.split('')].find(
      (key) => !'HJSZ'.includes(key) && !styles.some((style) => style.letter === key),
    );
    const colour = SPARE_COLOURS[(styles.length - STANDARD_CLASSES.length) % SPARE_COLOURS.length];
    styles.push({ name, label: name, letter: letter ?? '·', colour, guide: 'One of this lab’s own classes.' });
  }
  return styles;
}
