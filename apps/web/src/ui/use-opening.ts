import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/preact-query';
import { useLocation } from 'preact-iso/router';

/**
 * Does something that may take a while, and opens the address that it gives. A user who has gone to
 * another page meanwhile stays there, and the lists catch up. `replace` drops this page from the history.
 */
export function useOpening<Input = void>(
  act: (input: Input) => Promise<string>,
  { replace = false } = {},
): UseMutationResult<void, Error, Input> {
  const { route } = useLocation();
  const cache = useQueryClient();
  return useMutation({
    mutationFn: async (input: Input) => {
      const startedAt = location.pathname;
      const address = await act(input);
      if (location.pathname === startedAt) route(address, replace);
      else void cache.invalidateQueries();
    },
  });
}
