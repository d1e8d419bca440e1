import { signal } from "@preact/signals";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

interface Question {
  title: string;
  text: string;
  yes: string;
  no: string;
  /** A way to go on that loses nothing. */
  other?: string;
}

type Answer = boolean | "other";

const open = signal<(Question & { answer(answer: Answer): void }) | undefined>(undefined);

/** Answers the open question with no, if there is one. */
export const withdrawQuestion = () => open.value?.answer(false);

// Back and Forward leave the screen that a question was about.
addEventListener("popstate", withdrawQuestion);

export const confirm = async (question: Omit<Question, "other">) => (await choose(question)) === true;

export function choose(question: Question): Promise<Answer> {
  return new Promise((resolve) => {
    open.value = {
      ...question,
      answer(answer) {
        open.value = undefined;
        resolve(answer);
      },
    };
  });
}

export function Confirmation() {
  if (!open.value) return null;
  const { title, text, yes, no, other, answer } = open.value;
  return (
    <Dialog title={title} kind="question" onClose={() => answer(false)}>
      <p>{text}</p>
      <footer>
        <Button autofocus onClick={() => answer(false)}>
          {no}
        </Button>
        {other && (
          <Button look="primary" onClick={() => answer("other")}>
            {other}
          </Button>
        )}
        <Button look="danger" onClick={() => answer(true)}>
          {yes}
        </Button>
      </footer>
    </Dialog>
  );
}
