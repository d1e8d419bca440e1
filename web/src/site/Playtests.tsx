import { api } from "../api/client";
import { siteApi } from "../api/site";
import type { RuleSet } from "../api/wire";
import { linkTo, navigate } from "../app/router";
import { isMember } from "../app/site";
import { originOf } from "../lab/ruleSets";
import { useLoad } from "../ui/useLoad";
import { dateAndTime } from "../ui/words";
import { askToJoin } from "./AccountDialog";

/** Publishes a rule set as it is now, and opens its results. Testers are told how it differs from a built-in one. */
export async function publish(set: RuleSet) {
  if (!isMember.value) return askToJoin();
  const { builtIn } = await api.ruleSets();
  const { id } = await siteApi.publish({ text: set.text, earlier: originOf({ builtIn, saved: [] }, set)?.text });
  navigate(`/playtests/${id}`);
}

/** The lab's list of what the visitor has published. */
export function Playtests() {
  const playtests = useLoad(siteApi.playtests, "playtests").value ?? [];
  if (playtests.length === 0) return null;
  return (
    <section>
      <h2>Playtests</h2>
      <ul class="entries">
        {playtests.map(({ id, name, version, createdMs }) => (
          <li key={id} class="panel">
            <a {...linkTo(`/playtests/${id}`)}>
              <b>{name}</b>
              <span class="note">
                Version {version} · {dateAndTime(createdMs)}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
