import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { api, commands, FIXED, showDone } from '../shared/api';
import { ColumnMapper, isComplete, type Mapping } from '../shared/ColumnMapper';
import { FormDialog } from '../shared/FormDialog';
import { NumberField } from '../shared/NumberField';
import { Pending } from '../shared/pieces';
import { select } from '../shared/selection';

export function ScanDialog({ path, onClose }: { path: string; onClose: () => void }): ReactElement {
  const [sheet, setSheet] = useState<string>();
  const [chosen, setChosen] = useState<Mapping>();
  const [typedVoxel, setTypedVoxel] = useState<number | null>();
  const { data, error } = useQuery({ ...api.scans.preview.queryOptions({ path, sheet }), ...FIXED, gcTime: 0 });
  const table = data?.table;
  const mapping = chosen ?? table?.mapping;
  const voxelUm = typedVoxel === undefined ? (data?.voxelUm ?? null) : typedVoxel;
  const submit = async (): Promise<void> => {
    const { id, name, isNew } = await commands.scans.import.mutate({
      path,
      sheet,
      mapping,
      headers: table?.headers,
      voxelUm,
    });
    if (!isNew) showDone(`The project already holds this scan as ${name}.`);
    select({ scanId: id, pore: null });
  };
  const changeSheet = (next: string): void => {
    setSheet(next);
    setChosen(undefined);
  };
  return (
    <FormDialog
      title={`Import ${path.split(/[\\/]/).at(-1) ?? ''}`}
      submitLabel="Import"
      size={table ? 900 : 460}
      closesAtOnce={!table}
      canSubmit={table && mapping ? isComplete(table, mapping) : voxelUm !== null}
      onSubmit={submit}
      onClose={onClose}
    >
      {!data && <Pending error={error} />}
      {table && mapping && (
        <ColumnMapper sharesUnit preview={table} mapping={mapping} onChange={setChosen} onSheet={changeSheet} />
      )}
      {data && (
        <NumberField
          label="Voxel size (µm)"
          maw={420}
          description={
            table
              ? 'Optional. With it, pores below the scan’s resolution are flagged.'
              : data.voxelUm
                ? 'From the settings file beside the slices.'
                : 'No settings file beside the slices gives it.'
          }
          value={voxelUm}
          onChange={setTypedVoxel}
        />
      )}
    </FormDialog>
  );
}
