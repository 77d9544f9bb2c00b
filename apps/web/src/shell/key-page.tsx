import { useMutation } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { checkKey, forgetKey, storedKey, storeKey } from '../api/connection.js';
import { Checkbox, TextField } from '../ui/fields.js';
import { Page } from '../ui/page.js';
import { Problem } from '../ui/states.js';

/** A fresh page holds nothing of the workspace that the last key opened. */
function startAfresh(): void {
  if (location.pathname === '/key') location.assign('/');
  else location.reload();
}

export function KeyPage(): VNode {
  const [key, setKey] = useState('');
  const [remember, setRemember] = useState(false);
  const entry = useMutation({
    mutationFn: (entered: { key: string; remember: boolean }) => checkKey(entered.key),
    onSuccess: (_reply, accepted) => {
      storeKey(accepted.key, accepted.remember);
      startAfresh();
    },
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    entry.mutate({ key: key.trim(), remember });
  };
  const forget = (): void => {
    forgetKey();
    startAfresh();
  };
  return (
    <div class="narrow">
      <Page title="Enter your key" note="A key opens one workspace, with its tables, jobs and models.">
        <form class="card" onSubmit={submit}>
          <TextField
            label="API key"
            type="password"
            required
            value={key}
            onChange={setKey}
            hint={
              <>
                Whoever runs this service can make one with <code>coppice keys create</code>.
              </>
            }
          />
          <Checkbox label="Remember it on this computer" checked={remember} onChange={setRemember} />
          <Problem error={entry.error} />
          <div class="row">
            <button class="primary" disabled={entry.isPending}>
              Continue
            </button>
            {storedKey() && (
              <button type="button" onClick={forget}>
                Forget the present key
              </button>
            )}
          </div>
        </form>
      </Page>
    </div>
  );
}
