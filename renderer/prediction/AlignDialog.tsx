import { Alert, Button, Group, Modal, NativeSelect, Radio, Stack, Text, Textarea } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { colourBytes } from '../../native/colours';
import { IDENTITY, transformed } from '../../native/volume/transform';
import { figure, plural } from '../../native/wording';
import { api, attempt, commands, refresh } from '../shared/api';
import { pickFile } from '../shared/pick';
import { choices, Empty } from '../shared/pieces';
import { PointCloud } from '../shared/PointCloud';
import { fitLandmarks, parseTransform } from './typed-pose';
import type { RunPart } from './types';

const METHODS = {
  shape: 'Their shapes',
  landmarks: 'Landmarks',
  typed: 'A typed transform',
  aligned: 'Already aligned',
};
const HINTS: Partial<Record<string, string>> = {
  landmarks: 'One line a landmark: x y z in the scan, then x y z in the build (mm)',
  typed: 'Three lines: a row of the rotation, then the shift (mm)',
};

export function AlignDialog({
  runId,
  part,
  onClose,
}: {
  runId: number;
  part: RunPart;
  onClose: () => void;
}): ReactElement {
  const scans = useQuery(api.scans.list.queryOptions()).data?.scans ?? [];
  const [chosenScanId, setScanId] = useState(part.scanId);
  const [method, setMethod] = useState<keyof typeof METHODS>('shape');
  const [stlPath, setStlPath] = useState<string | null>(null);
  const [text, setText] = useState('');
  const [picked, setPicked] = useState<number | null>(null);
  const scan = scans.find(({ id }) => id === chosenScanId);
  const trial = useMutation({
    mutationFn: (scanId: number) => {
      const given =
        method === 'shape'
          ? null
          : method === 'aligned'
            ? IDENTITY
            : method === 'typed'
              ? parseTransform(text)
              : fitLandmarks(text);
      return commands.sensors.tryAlignment.mutate({ runId, partId: part.id, scanId, stlPath, given });
    },
    onSuccess: ({ poses }) => setPicked(poses.length === 1 ? 0 : null),
  });
  const found = trial.data;
  const pose = found?.poses[picked ?? 0];
  const layers = useMemo(() => {
    if (!found || !pose) return [];
    const pores = {
      positions: transformed(pose.transform, found.pores),
      sizes: new Float32Array(found.pores.length / 3).fill(0.08),
      colours: colourBytes('#ff5c5c'),
    };
    return [
      pores,
      { positions: found.skin, colours: colourBytes('#74c0fc') },
      ...(found.surface
        ? [{ positions: transformed(pose.transform, found.surface), colours: colourBytes('#ffd43b') }]
        : []),
    ];
  }, [found, pose]);
  const changing =
    <Value,>(set: (value: Value) => void) =>
    (value: Value): void => {
      trial.reset();
      set(value);
    };
  const save = async (): Promise<void> => {
    if (!scan || !pose) return;
    const how =
      METHODS[method].toLowerCase() +
      (found.poses.length > 1 ? ', chosen by a person among poses that fit equally' : '');
    await commands.sensors.setAlignment
      .mutate({
        partId: part.id,
        scanId: scan.id,
        transform: pose.transform,
        method: how,
        residualMm: pose.residualMm || null,
      })
      .then(refresh);
    onClose();
  };
  const outside = found?.poresOutside[picked ?? 0] ?? 0;

  return (
    <Modal opened onClose={onClose} title={`Align a CT scan to ${part.name}`} size={1040}>
      <div className="row" style={{ height: 'min(520px, 72vh)', gap: 12 }}>
        <Stack w={310} gap="xs" className="scroll" style={{ flex: 'none' }}>
          <NativeSelect
            label="Scan"
            value={String(scan?.id ?? '')}
            data={[
              { value: '', label: scans.length > 0 ? 'Choose a scan' : 'Import one in the CT workspace' },
              ...scans.map(({ id, name }) => ({ value: String(id), label: name })),
            ]}
            onChange={({ target }) => changing(setScanId)(Number(target.value) || null)}
          />
          <NativeSelect
            label="Align by"
            data={choices(METHODS)}
            value={method}
            onChange={({ target }) => changing(setMethod)(target.value as keyof typeof METHODS)}
          />
          {HINTS[method] && (
            <Textarea
              label={HINTS[method]}
              rows={4}
              ff="monospace"
              value={text}
              onChange={({ target }) => changing(setText)(target.value)}
            />
          )}
          <Group grow gap="xs">
            <Button
              variant="default"
              onClick={() =>
                attempt(async () =>
                  changing(setStlPath)((await pickFile('Choose the scan’s surface, in mm', ['stl'])) ?? stlPath),
                )
              }
            >
              {stlPath?.split(/[\\/]/).at(-1) ?? 'Choose an STL'}
            </Button>
            <Button
              loading={trial.isPending}
              disabled={!scan || (method === 'shape' && !stlPath && !scan.stack)}
              onClick={() => scan && trial.mutate(scan.id)}
            >
              Align
            </Button>
          </Group>
          {found && pose && (
            <>
              {found.poses.length > 1 ? (
                <Alert color="yellow" role="note">
                  <Text size="xs">
                    The part is symmetric, and nothing on it settles which way it lay
                    {found.openByBox === Infinity && ': any turn about its axis fits'}. Use landmarks, or choose one if
                    you know.
                  </Text>
                  <Radio.Group
                    aria-label="Orientation"
                    value={String(picked ?? '')}
                    onChange={(value) => setPicked(Number(value))}
                  >
                    {found.poses.map((one, i) => (
                      <Radio
                        key={i}
                        mt={4}
                        value={String(i)}
                        label={`Orientation ${i + 1}: residual ${figure(one.residualMm, 2)} mm`}
                      />
                    ))}
                  </Radio.Group>
                </Alert>
              ) : (
                found.openByBox > 1 && (
                  <Text size="xs">
                    The bounding box left{' '}
                    {found.openByBox === Infinity ? 'the turn about the axis' : `${found.openByBox} orientations`} open.
                    The part’s shape settles it.
                  </Text>
                )
              )}
              {pose.residualMm > 0 && <Text fw={600}>Residual {figure(pose.residualMm, 2)} mm</Text>}
              {(outside > 0 || pose.misfit > 0.1) && (
                <Alert color="red">
                  {outside > 0
                    ? `${plural(outside, 'pore')} would lie outside the part.`
                    : 'Much of the surface does not fit. Check that this is the part’s scan.'}
                </Alert>
              )}
              <Button disabled={picked === null} onClick={() => attempt(save)}>
                Use this alignment
              </Button>
            </>
          )}
        </Stack>
        {found ? (
          <PointCloud label="The alignment in 3D" layers={layers}>
            <span style={{ fontSize: 12 }}>Blue: exposures. Yellow: the CT surface. Red: pores.</span>
          </PointCloud>
        ) : (
          <Empty title="The overlay shows here">
            {part.alignment
              ? `Now aligned by ${part.alignment.method}.`
              : 'A stack brings its own surface. A pore table needs its STL, landmarks or a transform.'}
          </Empty>
        )}
      </div>
    </Modal>
  );
}
