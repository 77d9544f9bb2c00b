import { useLocation } from 'preact-iso/router';

type Changes = Readonly<Record<string, string | number | undefined>>;

/** State that lives in the address, so that a view can be reloaded and shared. Undefined removes a value. */
export function useUrlState(): [Partial<Record<string, string>>, (changes: Changes) => void] {
  const { path, query, route } = useLocation();
  const change = (changes: Changes): void => {
    const search = new URLSearchParams(query);
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined || value === '') search.delete(name);
      else search.set(name, String(value));
    }
    route(search.size > 0 ? `${path}?${search}` : path, true);
  };
  return [query, change];
}
