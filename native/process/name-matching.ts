/** Words and numbers without case or leading zeros, between spaces: `Cube_007-b` is ` cube 7 b `. */
export function nameKey(name: string): string {
  return ` ${(
    name
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  )
    .map((word) => word.replace(/(?<!\d)0+(?=\d)/g, ''))
    .join(' ')} `;
}

/**
 * The parts that a file may belong to: those with the longest name at its start, so that `325_2.jpg` is part 325 and not
 * part 2, or else anywhere in it. Among namesakes, a build that the file also names decides.
 */
export function partMatcher<Part extends { name: string; build: string }>(parts: Part[]): (fileName: string) => Part[] {
  const keyed = parts
    .map((part) => ({ part, key: nameKey(part.name), build: nameKey(part.build) }))
    .filter(({ key }) => key.trim() !== '');
  return (fileName) => {
    const file = nameKey(fileName.replace(/\.[a-z]\w{1,4}$/i, ''));
    const within = keyed.filter(({ key }) => file.includes(key));
    const afterBuild = within.filter(({ key, build }) => file.includes(build + key.slice(1)));
    const leading = within.filter(({ key }) => file.startsWith(key));
    // Elsewhere in a name, a bare number is more likely a field's number or a magnification.
    const loose = within.filter(({ key }) => /\p{L}/u.test(key) || /^\D*$/.test(file.slice(0, file.indexOf(key))));
    const found = [afterBuild, leading, loose].find((list) => list.length > 0) ?? [];
    const longest = found.filter(({ key }) => !found.some((other) => other.key !== key && other.key.includes(key)));
    const inBuild = longest.filter(({ build }) => file.includes(build));
    return (inBuild.length > 0 ? inBuild : longest).map(({ part }) => part);
  };
}
