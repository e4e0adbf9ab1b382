// A PDF carries its own fonts. DejaVu has the alphabets of Europe and the Near East, and Noto those of Asia.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkit';
import type { TFontDictionary } from 'pdfmake/interfaces';

export const MAIN_FONT = 'DejaVu';
const packages = createRequire(import.meta.url);
const dejaVu = (style: string): string => packages.resolve(`dejavu-fonts-ttf/ttf/DejaVuSansCondensed${style}.ttf`);
const MAIN_PATH = dejaVu('');
/** A Noto font comes in parts, each with the ranges of characters that it may hold. */
const NOTO_PARTS = ['sc', 'kr', 'thai', 'devanagari'].flatMap((script) =>
  Object.entries(packages(`@fontsource/noto-sans-${script}/unicode.json`) as Record<string, string>).map(
    ([part, ranges]) => ({
      file: `@fontsource/noto-sans-${script}/files/noto-sans-${script}-${part.replace(/[[\]]/g, '')}-400-normal.woff`,
      pattern: new RegExp(`[${ranges.replace(/(?:U\+)?([0-9a-f]+),?/gi, '\\u{$1}')}]`, 'u'),
    }),
  ),
);
const opened = new Map<string, Font>();

function hasGlyph(path: string, code: number): boolean {
  const font = opened.get(path) ?? (create(readFileSync(path)) as Font);
  opened.set(path, font);
  return font.hasGlyphForCodePoint(code);
}

/** Splits text into runs by font, and gathers the fonts that it has used. */
export class Typesetter {
  readonly fonts: TFontDictionary = { [MAIN_FONT]: { normal: MAIN_PATH, bold: dejaVu('-Bold') } };

  /** A character that no font has is written as its code point, never as an empty box. */
  runs(text: string): { text: string; font: string }[] {
    const runs: { text: string; font: string }[] = [];
    for (const character of text.normalize().replace(/\s/g, ' ')) {
      const code = character.codePointAt(0) ?? 0;
      const font = hasGlyph(MAIN_PATH, code) ? MAIN_FONT : this.notoFor(character, code);
      const shown = font ? character : `[U+${code.toString(16).toUpperCase()}]`;
      const last = runs.at(-1);
      if (last?.font === (font ?? MAIN_FONT)) last.text += shown;
      else runs.push({ text: shown, font: font ?? MAIN_FONT });
    }
    return runs;
  }

  private notoFor(character: string, code: number): string | undefined {
    const paths = NOTO_PARTS.filter(({ pattern }) => pattern.test(character)).map(({ file }) => packages.resolve(file));
    const path = paths.find((candidate) => hasGlyph(candidate, code));
    if (path) this.fonts[path] = { normal: path, bold: path };
    return path;
  }
}
