import type { ReactElement } from 'react';
import { figure } from '../../native/wording';
import { ClassMark, styleOf, useClasses } from '../shared/classes';
import { DefectGallery } from '../shared/DefectGallery';
import type { Part } from './types';

export function ListedDefects({ part, defects }: { part: Part; defects: Part['largest'] }): ReactElement {
  const classes = useClasses();
  return (
    <DefectGallery
      defects={defects}
      caption={({ class: name, sizeUm, isLabelled, section }) => (
        <>
          <ClassMark style={styleOf(classes, name, !isLabelled && part.sections[section].isByStarter)} />{' '}
          {figure(sizeUm)} µm{isLabelled && ', labelled'}
        </>
      )}
    />
  );
}
