import { useState } from "preact/hooks";
import { siteApi } from "../api/site";
import type { Answer, Playtest } from "../api/wire";
import { store, stored } from "../app/settings";
import { Button } from "../ui/Button";
import { Failure, useAttempt } from "../ui/Failure";
import { Choice, TextField } from "../ui/fields";
import { useLoad } from "../ui/useLoad";

const MARKS = [1, 2, 3, 4, 5].map((mark) => [mark, String(mark)] as const);

/** Asks for a mark and a comment, once the visitor has finished a game of a playtest that is still published. */
export function AskForFeedback({ id }: { id: string }) {
  const playtest = useLoad(() => siteApi.playtest(id), id).value;
  return playtest?.played ? <Feedback playtest={playtest} /> : null;
}

export function Feedback({ playtest: { id, designer, answer } }: { playtest: Playtest }) {
  // An answer that is half written outlasts its dialog.
  const unsent = `answer.${id}`;
  const [draft, setDraft] = useState(stored(unsent, answer ?? { mark: 0, comment: "" }, "sessionStorage"));
  const { mark, comment } = draft;
  const [sent, setSent] = useState(answer);
  const { error, attempt } = useAttempt();
  const isSent = sent?.mark === mark && sent.comment === comment.trim();
  function change(changes: Partial<Answer>) {
    setDraft({ ...draft, ...changes });
    store(unsent, { ...draft, ...changes }, "sessionStorage");
  }
  async function send() {
    await siteApi.answer(id, { mark, comment });
    setSent({ mark, comment: comment.trim() });
  }
  return (
    <div class="playtest-answer">
      <Choice
        label="How do you like these rules? (5 is best)"
        value={mark}
        choices={MARKS}
        onChange={(mark) => change({ mark })}
      />
      <TextField
        label={`Your comment for ${designer}`}
        rows={3}
        maxLength={2000}
        value={comment}
        onChange={(comment) => change({ comment })}
      />
      <Failure error={error} />
      {isSent ? (
        <p class="prompt advice" role="status">
          Thank you. {designer} has your answer, and you can still change it.
        </p>
      ) : (
        <Button look="primary" disabled={mark === 0} onClick={() => attempt(send)}>
          Send
        </Button>
      )}
    </div>
  );
}
