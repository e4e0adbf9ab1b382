import { Button, Group, Modal, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { polygonRuns, type Point } from '../../native/imaging/rasterise';
import { BUILT_IN_CLASSES } from '../../native/learning/classes';
import { placeOutline, simulatedOutline } from '../../native/simulation/shapes';
import { seededRandom } from '../../native/statistics/random';
import { attempt, commands } from '../shared/api';
import { ClassName, useClasses } from '../shared/classes';
import { DefectImage } from '../shared/DefectImage';

const WINDOW = { left: 0, top: 0, side: 200, step: 1 };
const OUTLINES: Partial<Record<string, Point[]>> = {
  ...Object.fromEntries(
    BUILT_IN_CLASSES.map((name) => [
      name,
      placeOutline(simulatedOutline(name, seededRandom(5)), [100, 100], name === 'lack_of_fusion' ? 0.6 : 0.3),
    ]),
  ),
  crack: [
    [95, 15],
    [108, 55],
    [97, 90],
    [112, 130],
    [102, 185],
    [105, 131],
    [89, 91],
    [102, 55],
  ],
  artefact: [
    [15, 160],
    [185, 40],
    [186, 43],
    [17, 164],
  ],
};

export function ClassGuide({ onClose }: { onClose: () => void }): ReactElement {
  const classes = useClasses();
  const [name, setName] = useState('');
  return (
    <Modal opened onClose={onClose} title="Classes" size={860}>
      <SimpleGrid cols={2}>
        {classes.map((style) => (
          <Group key={style.name} wrap="nowrap" align="start" gap="sm">
            <DefectImage
              size={84}
              picture={{ shape: polygonRuns(OUTLINES[style.name] ?? []), window: WINDOW, grey: null, umPerPx: null }}
              style={{ flex: 'none', opacity: OUTLINES[style.name] ? 1 : 0.15 }}
            />
            <div>
              <Text fw={600}>
                <ClassName name={style.name} />
              </Text>
              <Text size="xs">{style.guide}</Text>
            </div>
          </Group>
        ))}
      </SimpleGrid>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => commands.labels.addClass.mutate(name).then(() => setName('')));
        }}
      >
        <Group align="end" gap="xs" mt="md">
          <TextInput label="A class of your own" value={name} onChange={({ target }) => setName(target.value)} />
          <Button type="submit" disabled={name.trim() === ''}>
            Add
          </Button>
          <Text size="xs" c="dimmed" className="fill" ta="right">
            The pictures are drawn, not real defects. A class’s letter is its key.
          </Text>
        </Group>
      </form>
    </Modal>
  );
}
