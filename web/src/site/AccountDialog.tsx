import { signal } from "@preact/signals";
import { Download } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { siteApi } from "../api/site";
import type { Me } from "../api/wire";
import { me } from "../app/site";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { downloadBlob } from "../ui/download";
import { Failure, useAttempt } from "../ui/Failure";
import { CopyField } from "../ui/fields";
import { startAnew } from "./visit";

export type Purpose = "sign-up" | "log-in" | "recover" | "password" | "delete";

interface FieldProps {
  label: string;
  name: string;
  /** Tells a password manager what the field is. */
  autocomplete: "username" | "current-password" | "new-password" | "off";
  note?: string;
}

function Field({ label, name, autocomplete, note }: FieldProps) {
  const id = useId();
  const shared = { id, name, autocomplete, required: true, spellcheck: false, "aria-describedby": note && `${id}note` };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {autocomplete.endsWith("password") ? (
        <input type="password" {...shared} />
      ) : (
        <input type="text" autocapitalize="off" {...shared} />
      )}
      {note && (
        <p class="note" id={`${id}note`}>
          {note}
        </p>
      )}
    </div>
  );
}

type Values = Record<"name" | "password" | "code" | "next", string>;

interface Form {
  title: string;
  action: string;
  fields: ComponentChildren;
  send(values: Values): Promise<Me | undefined>;
}

function formFor(purpose: Purpose, own: Me | undefined): Form {
  const name = <Field label="Name" name="name" autocomplete="username" />;
  const current = <Field label="Password" name="password" autocomplete="current-password" />;
  const fresh = (label: string, name: string) => (
    <Field {...{ label, name }} autocomplete="new-password" note="At least 8 characters." />
  );
  const forms: Record<Purpose, Form> = {
    "sign-up": {
      title: "Sign up",
      action: "Sign up",
      fields: (
        <>
          <p>You keep all that you have done here as a guest. No email is needed.</p>
          <Field
            label="Name"
            name="name"
            autocomplete="username"
            note="2 to 20 of A to Z, digits, - and _, with a letter first. Everyone sees it."
          />
          {fresh("Password", "password")}
          {own?.signUp === "invitation" && (
            <Field label="Invitation" name="code" autocomplete="off" note="This site's admin gives these out." />
          )}
        </>
      ),
      send: ({ name, password, code }) => siteApi.signUp({ name, password, code }),
    },
    "log-in": {
      title: "Log in",
      action: "Log in",
      fields: [name, current],
      send: ({ name, password }) => siteApi.logIn({ name, password }),
    },
    recover: {
      title: "Use a recovery code",
      action: "Set the password",
      fields: (
        <>
          {name}
          <Field label="Recovery code" name="code" autocomplete="off" note="If it is lost, ask this site's admin." />
          {fresh("New password", "password")}
        </>
      ),
      send: ({ name, password, code }) => siteApi.recover({ name, password, code }),
    },
    password: {
      title: "Change your password",
      action: "Change it",
      fields: [current, fresh("New password", "next")],
      send: ({ password, next }) => siteApi.changePassword({ password, next }),
    },
    delete: {
      title: "Delete your account?",
      action: "Delete it for good",
      fields: (
        <>
          <p>
            Your library, rule sets, ratings and progress will go, and you resign any game in progress. Your opponents
            keep their games, without your name. This cannot be undone.
          </p>
          {own?.role !== "guest" && current}
        </>
      ),
      send: ({ password }) => siteApi.deleteAccount({ password }).then(() => undefined),
    },
  };
  return forms[purpose];
}

export function AccountDialog({ purpose: first, onClose }: { purpose: Purpose; onClose(): void }) {
  const [purpose, setPurpose] = useState(first);
  const [entered, setEntered] = useState<Me>();
  if (entered?.recoveryCode) return <RecoveryCode name={entered.name} code={entered.recoveryCode} />;
  const { title, ...form } = formFor(purpose, me.value);
  function onDone(now: Me | undefined) {
    if (now?.recoveryCode) setEntered(now);
    else startAnew(now === undefined);
  }
  return (
    <Dialog {...{ title, onClose }} kind="account">
      <Fields key={purpose} {...form} danger={purpose === "delete"} onDone={onDone} />
      {purpose === "log-in" && (
        <Button look="quiet" onClick={() => setPurpose("recover")}>
          Use a recovery code
        </Button>
      )}
      {purpose === "sign-up" && (
        <Button look="quiet" onClick={() => setPurpose("log-in")}>
          I have an account
        </Button>
      )}
    </Dialog>
  );
}

interface FieldsProps extends Omit<Form, "title"> {
  danger: boolean;
  onDone(now: Me | undefined): void;
}

const focusFirstField = (form: HTMLFormElement | null) => {
  // The dialog opens after its form is there, and takes the focus then.
  setTimeout(() => form?.querySelector("input")?.focus());
};

function Fields({ action, fields, send, danger, onDone }: FieldsProps) {
  const { error, attempt } = useAttempt();
  const [busy, setBusy] = useState(false);
  async function submit(event: Event & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    if (busy) return;
    const data = new FormData(event.currentTarget);
    const text = (name: string) => String(data.get(name) ?? "");
    const values = { name: text("name"), password: text("password"), code: text("code"), next: text("next") };
    setBusy(true);
    await attempt(async () => onDone(await send(values)));
    setBusy(false);
  }
  return (
    <form ref={focusFirstField} onSubmit={submit}>
      {fields}
      <Failure error={error} />
      <button type="submit" class={`button ${danger ? "danger" : "primary"}`} aria-busy={busy}>
        {action}
      </button>
    </form>
  );
}

function RecoveryCode({ name, code }: { name: string; code: string }) {
  const note = `Quarrel at ${location.origin}\nName: ${name}\nRecovery code: ${code}\n`;
  return (
    <Dialog title="Keep your recovery code" kind="account" insistent onClose={() => startAnew()}>
      <p>If you forget your password, this code sets a new one. It is shown only now, and replaces any earlier code.</p>
      <CopyField label="Recovery code" rows={2} value={code} />
      <footer>
        <Button icon={Download} onClick={() => downloadBlob(new Blob([note]), "quarrel-recovery-code.txt")}>
          Save as a file
        </Button>
        <Button look="primary" onClick={() => startAnew()}>
          I have kept it
        </Button>
      </footer>
    </Dialog>
  );
}

const joining = signal<Purpose | undefined>(undefined);

/** Asks a guest to become a member, on whatever screen they are. */
export function askToJoin(purpose: Purpose = me.value?.signUp === "closed" ? "log-in" : "sign-up") {
  joining.value = purpose;
}

export function Joining() {
  function close() {
    joining.value = undefined;
  }
  return joining.value ? <AccountDialog purpose={joining.value} onClose={close} /> : null;
}

/** The ways for a guest to become a member. */
export function JoinButtons() {
  return (
    <>
      {me.value?.signUp !== "closed" && (
        <Button look="primary" onClick={() => askToJoin()}>
          Sign up
        </Button>
      )}
      <Button onClick={() => askToJoin("log-in")}>Log in</Button>
    </>
  );
}
