import { Button, Center, Group, NavLink, Stack, Text, Title } from '@mantine/core';
import { IconFlask, IconFolderOpen, IconPlus } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import icon from '../../resources/icon.svg';
import { attempt } from '../shared/api';
import { newDemo, newProject, openProject } from './project-actions';

export function Welcome({ recentProjects }: { recentProjects: string[] }): ReactElement {
  return (
    <Center component="main" className="fill scroll">
      <Stack w={560} gap="lg">
        <Group wrap="nowrap">
          <img src={icon} width={72} height={72} alt="" />
          <div>
            <Title>PoreLens</Title>
            <Text c="dimmed" size="md">
              Porosity and defect classes from micrographs, CT scans and melt-pool sensors.
            </Text>
          </div>
        </Group>
        <Group grow gap="xs">
          <Button size="sm" leftSection={<IconPlus size={18} />} onClick={() => attempt(newProject)}>
            New project
          </Button>
          <Button
            size="sm"
            variant="default"
            leftSection={<IconFolderOpen size={18} />}
            onClick={() => attempt(openProject)}
          >
            Open a project
          </Button>
          <Button size="sm" variant="default" leftSection={<IconFlask size={18} />} onClick={() => attempt(newDemo)}>
            Demonstration
          </Button>
        </Group>
        {recentProjects.length === 0 ? (
          <Text c="dimmed">
            A project is a folder that holds your images, results and labels. The demonstration fills one with simulated
            data.
          </Text>
        ) : (
          <section aria-label="Recent projects">
            <Title order={2} size="sm" mb={4}>
              Recent projects
            </Title>
            {recentProjects.slice(0, 6).map((dir) => (
              <NavLink
                key={dir}
                component="button"
                py={4}
                label={dir.split(/[\\/]/).at(-1)}
                description={dir}
                onClick={() => attempt(() => openProject(dir))}
              />
            ))}
          </section>
        )}
      </Stack>
    </Center>
  );
}
