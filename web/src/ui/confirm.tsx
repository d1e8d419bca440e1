import { signal } from "@preact/signals";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

interface Question {
  title: string;
  text: string;
  yes: string;
  no: string;
}

const open = signal<(Question & { answer(yes: boolean): void }) | undefined>(undefined);

/** Answers the open question with no, if there is one. */
export const withdrawQuestion = () => open.value?.answer(false);

// Back and Forward leave the screen that a question was about.
addEventListener("popstate", withdrawQuestion);

export function confirm(question: Question): Promise<boolean> {
  return new Promise((resolve) => {
    open.value = {
      ...question,
      answer(yes) {
        open.value = undefined;
        resolve(yes);
      },
    };
  });
}

export function Confirmation() {
  if (!open.value) return null;
  const { title, text, yes, no, answer } = open.value;
  return (
    <Dialog title={title} kind="question" onClose={() => answer(false)}>
      <p>{text}</p>
      <footer>
        <Button autofocus onClick={() => answer(false)}>
          {no}
        </Button>
        <Button look="danger" onClick={() => answer(true)}>
          {yes}
        </Button>
      </footer>
    </Dialog>
  );
}
