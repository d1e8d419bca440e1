import { useState } from "preact/hooks";
import { Button } from "./Button";
import { messageOf, sentence } from "./words";

interface Props {
  error?: string;
  retry?(): unknown;
}

/** Says why something failed, if it did. It takes what `useLoad` returns. */
export function Failure({ error, retry }: Props) {
  if (!error) return null;
  return (
    <p class="prompt alarm" role="alert">
      <span>{sentence(error)}</span>
      {retry && <Button onClick={retry}>Try again</Button>}
    </p>
  );
}

/** Keeps an action's failure for a dialog to show, since a toast would be behind the dialog. */
export function useAttempt() {
  const [error, setError] = useState<string>();
  async function attempt(action: () => Promise<unknown>) {
    setError(undefined);
    try {
      await action();
    } catch (failure) {
      setError(messageOf(failure));
    }
  }
  return { error, attempt };
}
