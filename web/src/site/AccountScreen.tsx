import { Download, KeyRound, LogOut, Trash2, Trophy } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { siteApi } from "../api/site";
import { draftsIn } from "../app/drafts";
import { isMember, me } from "../app/site";
import { TopBar } from "../app/TopBar";
import { downloadFromServer } from "../library/download";
import { Button, LinkButton } from "../ui/Button";
import { confirm } from "../ui/confirm";
import { AccountDialog, JoinButtons, type Purpose } from "./AccountDialog";
import { startAnew } from "./visit";

export function AccountScreen() {
  const [purpose, setPurpose] = useState<Purpose>();
  const own = me.value;
  async function logOut() {
    const hasDrafts = ["analysis", "rules"].some((area) => draftsIn(area).length > 0);
    const text =
      "This browser keeps unsaved changes of yours, which the library and the lab list. They will be discarded.";
    if (hasDrafts && !(await confirm({ title: "Log out?", text, yes: "Discard them", no: "Stay" }))) return;
    await siteApi.logOut();
    startAnew(true);
  }
  return (
    <>
      <TopBar tab="Your account" />
      <main class="site narrow">
        <h1>{own?.name}</h1>
        {isMember.value ? (
          <section class="panel">
            <div class="row">
              <LinkButton icon={Trophy} to={`/players/${own?.name}`}>
                Your profile
              </LinkButton>
              <Button icon={KeyRound} onClick={() => setPurpose("password")}>
                Change password
              </Button>
              <Button icon={LogOut} onClick={logOut}>
                Log out
              </Button>
            </div>
          </section>
        ) : (
          <section class="panel">
            <p>
              You are a guest: your games and progress are kept, but only this browser can get to them. With an account
              you can use other devices, play rated games and publish rule sets.
              {own?.signUp === "closed" && " This site takes no new members now."}
            </p>
            <div class="row">
              <JoinButtons />
            </div>
          </section>
        )}
        <section class="panel">
          <h2>Your data</h2>
          <p>
            Your library, rule sets and progress are private. A game with another person can be watched by its link, and
            rated ones are listed on your profile.
          </p>
          <div class="row">
            <Button icon={Download} onClick={() => downloadFromServer(api.exportAddress({}), "quarrel.pgn")}>
              Export your games
            </Button>
            {own?.role !== "admin" && (
              <Button icon={Trash2} onClick={() => setPurpose("delete")}>
                Delete your account
              </Button>
            )}
          </div>
        </section>
        {purpose && <AccountDialog purpose={purpose} onClose={() => setPurpose(undefined)} />}
      </main>
    </>
  );
}
