import type { UploadOptions } from '#client/types.js';
import type { Dataset } from '#contracts/datasets.js';
import { useMutation, type UseMutationResult } from '@tanstack/preact-query';
import { useLocation } from 'preact-iso/router';
import { rereadDataset } from '../api/datasets.js';

/** Reads a table's file again with other options, and goes to the result. */
export function useReread({ id }: Dataset): UseMutationResult<Dataset, Error, UploadOptions> {
  const { route } = useLocation();
  return useMutation({
    mutationFn: (options: UploadOptions) => rereadDataset(id, options),
    onSuccess: (dataset) => route(`/tables/${dataset.id}`),
  });
}
