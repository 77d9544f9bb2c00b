import type { DatasetSummary } from '#contracts/datasets.js';
import type { VNode } from 'preact';
import { useTablesById } from '../api/datasets.js';

const TYPE_WORDS: Partial<Record<string, string>> = {
  categorical: 'categories',
  numeric: 'numbers',
  datetime: 'dates',
};

/** With the options that it was read with, which tell it from other readings of the same file. */
export function tableName({ name, options }: DatasetSummary): string {
  const notes = Object.entries(options).map(([option, value]) => {
    const values = [value].flat().join(', ');
    return option in TYPE_WORDS
      ? `${values} as ${TYPE_WORDS[option]}`
      : `${option} ${JSON.stringify(values)}`;
  });
  return notes.length > 0 ? `${name} (${notes.join('; ')})` : name;
}

export function TableLink({ id }: { id: string }): VNode {
  const table = useTablesById().data?.get(id);
  return <a href={`/tables/${id}`}>{table ? tableName(table) : 'its table'}</a>;
}
