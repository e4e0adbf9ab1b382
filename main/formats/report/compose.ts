// What a report says, and in which order.
import { STARTER_KEYHOLE_LABEL, UNCLASSIFIED } from '../../../native/learning/class-styles';
import { PARAMETER_NAMES, PARAMETERS } from '../../../native/process/parameters';
import { inUnit, measuredText, VERDICTS, type Verdict } from '../../../native/quality/acceptance';
import { count, figure, percent, pixelSize, plural, share } from '../../../native/wording';
import type { Block, Cell, ReportDocument } from './blocks';
import { gumbelChart, sizeChart } from './charts';
import type { AuditSummary, ReportContent, ReportStatus } from './content';
import { methodsOf } from './methods';

type Part = ReportContent['parts'][number];
type LabelOf = (name: string) => string;

const COLOURS: Record<Verdict, string> = { pass: '#1b7a3d', close: '#9a6700', fail: '#c62828', unknown: '#555555' };
const verdictCell = (verdict: Verdict): Cell => ({ text: VERDICTS[verdict], colour: COLOURS[verdict] });
const heading = (text: string, level: 1 | 2 | 3 = 3, onNewPage = false): Block => ({
  kind: 'heading',
  text,
  level,
  onNewPage,
});
const words = (text: string, isSmall = false): Block => ({ kind: 'text', text, isSmall });
const table = (head: string[], rows: Cell[][]): Block[] => (rows.length > 0 ? [{ kind: 'table', head, rows }] : []);
const utc = (iso: string): string => `${iso.slice(0, 16).replace('T', ' ')} UTC`;

function labeller({ classes }: ReportContent, parts: Part[]): LabelOf {
  const isByStarter = parts.some(({ sections }) => sections.some((section) => section.isByStarter));
  return (name) =>
    isByStarter && name === 'keyhole'
      ? STARTER_KEYHOLE_LABEL
      : (classes.find((style) => style.name === name) ?? UNCLASSIFIED).label;
}

function sectionBlocks(part: Part, { classes }: ReportContent, labelOf: LabelOf): Block[] {
  const { sections, extremes, pictures } = part;
  const colourOf = (group: number): string => (classes[group] ?? UNCLASSIFIED).colour;
  const charts = [
    ...(part.sizes.length > 0 ? [{ picture: sizeChart(part.sizes, colourOf), caption: 'Sizes by class' }] : []),
    ...(typeof extremes === 'string'
      ? []
      : [{ picture: gumbelChart(extremes), caption: `Gumbel plot of ${plural(extremes.fit.count, 'field')}` }]),
  ];
  const expected =
    typeof extremes === 'string'
      ? `No estimate of the largest defect to expect. ${extremes}`
      : `The largest √area to expect in ${extremes.reference} is ${measuredText(extremes.expectedUm, 'µm')}.${extremes.fatigue ? ` At ${extremes.fatigue.hardnessHv} HV, Murakami’s estimate of the fatigue limit is ${figure(extremes.fatigue.surfaceMpa)} MPa with it at the surface, and ${figure(extremes.fatigue.insideMpa)} MPa inside.` : ''}`;
  return [
    {
      kind: 'figures',
      across: 3,
      figures: [
        ...pictures.overlays.map(({ section, jpeg }) => ({
          picture: jpeg,
          caption: `${sections[section].name}. Blue was not examined.`,
        })),
        ...charts,
      ],
    },
    {
      kind: 'legend',
      entries: part.classes.map(({ name, count: amount, areaPercent }) => ({
        text: `${labelOf(name)}: ${count(amount)}, ${percent(areaPercent)} of the area`,
        colour: colourOf(classes.findIndex((style) => style.name === name)),
      })),
    },
    words(expected),
    {
      kind: 'figures',
      across: 5,
      figures: pictures.largest.map((picture, i) => {
        const { sizeUm, class: name, section, index } = part.largest[i];
        return {
          picture,
          caption: `${figure(sizeUm)} µm, ${labelOf(name).toLowerCase()}. #${index + 1} of ${sections[section].name}`,
        };
      }),
    },
    ...table(
      ['Micrograph', 'Scale', 'Recipe', 'Model', 'SHA-256 begins'],
      sections.map(({ name, scale, recipe, model, sha256 }) => [
        name,
        scale ? `${pixelSize(scale.umPerPx)} (${scale.origin})` : 'None',
        recipe,
        model ?? 'None',
        sha256?.slice(0, 16) ?? '',
      ]),
    ),
  ];
}

function partBlocks(part: Part, content: ReportContent): Block[] {
  const { sections, scans } = part;
  const settings = PARAMETER_NAMES.flatMap((name) =>
    part.parameters[name] === undefined
      ? []
      : `${PARAMETERS[name].label} ${figure(part.parameters[name])} ${Object.keys(PARAMETERS[name].units)[0]}`,
  );
  const facts: [string, Cell][] = [
    ['Verdict', verdictCell(part.verdict)],
    ['Build', part.build.map(([label, value], i) => (i === 0 ? value : `${label} ${value}`)).join(' · ')],
    ['Settings', settings.join(' · ')],
    ['Porosity', sections.length > 0 ? measuredText(part.porosity, '%') : ''],
    [
      'Area examined',
      part.examinedMm2 === null
        ? ''
        : `${figure(part.examinedMm2)} mm² in ${plural(sections.length, 'micrograph')}, with ${plural(part.fields.length, 'whole field')}`,
    ],
    ['Smallest detectable', part.smallestUm === null ? '' : `${figure(part.smallestUm)} µm equivalent diameter`],
  ];
  const overrides = [
    ...sections.map(({ name, overrides: own, summary }) => ({ name, notes: [...own, ...summary.notes] })),
    ...scans.map(({ name, labellers, summary }) => ({
      name,
      notes: [...(labellers.length > 0 ? [`Pores were relabelled by ${labellers.join(', ')}.`] : []), ...summary.notes],
    })),
  ].flatMap(({ name, notes }) => (notes.length > 0 ? `${name}: ${notes.join(' ')}` : []));
  return [
    heading(part.name, 2, sections.length > 0),
    { kind: 'facts', facts: facts.filter(([, value]) => value !== '') },
    ...table(
      ['Limit on', 'From', 'At most', 'Found (range)', 'Verdict'],
      part.checks.map(({ title, method, limit, unit, measured, verdict }) => [
        title,
        method,
        inUnit(limit, unit),
        measuredText(measured, unit),
        verdictCell(verdict),
      ]),
    ),
    ...(sections.length > 0 ? sectionBlocks(part, content, labeller(content, [part])) : []),
    ...table(
      ['CT scan', 'Pores', 'Volume', 'Porosity', 'Largest', 'Voxel', 'SHA-256 begins'],
      scans.map(({ name, summary, sha256 }, i) => [
        name,
        count(summary.count),
        `${figure(summary.totalVolumeMm3)} mm³`,
        percent(summary.porosityPercent),
        `${figure(part.largestPoresUm[i])} µm`,
        summary.voxelUm ? `${figure(summary.voxelUm)} µm` : '–',
        sha256.slice(0, 16),
      ]),
    ),
    words(
      overrides.length > 0 ? `Exclusions, overrides and notes. ${overrides.join(' ')}` : 'No exclusions or overrides.',
      true,
    ),
  ];
}

function auditBlocks(audit: AuditSummary | null, labelOf: LabelOf): Block[] {
  if (!audit?.score) return [words('No blind audit covers these classes.')];
  const { accuracy, answered, unsure, covered, kappaModel, kappaFirstLabeller, withFirstLabel, counts } = audit.score;
  return [
    words(
      `In audit ${audit.id} of ${utc(audit.at)}, ${audit.reviewers.join(', ')} classified ${plural(answered, 'defect')} of ${audit.builds} without seeing a prediction${unsure > 0 ? `, and was unsure of ${unsure} more` : ''}. They were drawn by class and size (seed ${audit.seed}), and stand for ${count(covered)}; ${count(audit.trained)} that trained the model were left out. ` +
        `${audit.models.join(', ')} agreed on ${share(accuracy.share)} (95% interval ${accuracy.interval.map((end) => share(end)).join(' to ')}). Cohen’s kappa is ${figure(kappaModel, 2)} against the model${withFirstLabel > 0 ? `, and ${figure(kappaFirstLabeller, 2)} against the first labeller on ${plural(withFirstLabel, 'defect')}` : ''}. Disagreements not yet settled: ${audit.unsettled}.`,
    ),
    ...table(
      ['Class', 'Predicted', 'Corrected', '95% interval'],
      counts.map(({ name, predicted, corrected, interval }) => [
        labelOf(name),
        count(predicted),
        count(corrected),
        interval.map(count).join(' to '),
      ]),
    ),
  ];
}

export function compose(content: ReportContent, { signed, isSuperseded }: ReportStatus): ReportDocument {
  const { parts, history, criteriaTitle } = content;
  const identity = signed ? `Report ${signed.number}${isSuperseded ? ' (superseded)' : ''}` : 'Draft report';
  const banners = [
    isSuperseded && 'Superseded. The project has changed since this was signed. These are the figures as signed.',
    !signed && 'Draft. These results have not been signed.',
    content.isSimulated && 'Simulated data. It describes no real part.',
  ];
  const tally = Object.entries(VERDICTS).flatMap(([verdict, title]) => {
    const { length } = parts.filter((part) => part.verdict === verdict);
    return length > 0 ? `${title}: ${length}` : [];
  });
  const blocks: Block[] = [
    heading(`Porosity report: ${content.title}`, 1),
    ...banners.flatMap((text): Block[] => (text ? [{ kind: 'banner', text, colour: COLOURS.close }] : [])),
    {
      kind: 'facts',
      facts: [
        ['Report', `${identity} of the project ${content.project}`],
        ['Date', utc(content.at)],
        ['Limits', criteriaTitle ?? 'None were set, so nothing is judged.'],
        ['Parts', tally.join(' · ')],
      ],
    },
    ...table(
      ['Part', 'Porosity of sections (range)', 'Largest defect', 'Examined', 'Verdict'],
      parts.map((part) => {
        const sizes = [...part.largest.map(({ sizeUm }) => sizeUm), ...part.largestPoresUm];
        return [
          part.name,
          typeof part.porosity === 'string' ? '–' : measuredText(part.porosity, '%'),
          sizes.length > 0 ? `${figure(Math.max(...sizes))} µm` : '–',
          [part.examinedMm2 && `${figure(part.examinedMm2)} mm²`, part.scans.length > 0 && 'CT']
            .filter(Boolean)
            .join(', '),
          verdictCell(part.verdict),
        ];
      }),
    ),
    heading('Audit'),
    ...auditBlocks(content.audit, labeller(content, parts)),
    heading('Signature'),
    words(signed ? `Signed by ${signed.person}, ${signed.role}, on ${utc(signed.at)}.` : 'Not signed.'),
    words(
      `A typed name is not authentication. The project’s history stood at entry ${history.id}, with the hash ${history.hash}. “porelens verify” checks the project against its history.`,
      true,
    ),
    ...parts.flatMap((part): Block[] =>
      part.sections.length > 0 || part.scans.length > 2
        ? partBlocks(part, content)
        : [{ kind: 'together', blocks: partBlocks(part, content) }],
    ),
    heading('Methods', 2, true),
    ...methodsOf(content).map((paragraph) => words(paragraph)),
  ];
  return {
    identity: `${identity} · ${content.project}`,
    lab: content.lab,
    at: content.at,
    blocks: blocks.filter((block) => block.kind !== 'figures' || block.figures.length > 0),
  };
}
