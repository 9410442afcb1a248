"""The size limits that Discord's API enforces."""

import re

from tests.fakecord.protocol import V2, Json, need, walk


def check_message(m: Json) -> None:
    embeds, parts, total = m["embeds"], list(walk(m, "components", "accessory")), 0
    need(m["content"].strip() or embeds or parts or m["attachments"], "Cannot send an empty message", code=50006)
    need(len(m["content"]) <= 2000, "content: over 2000 characters")
    need(len(embeds) <= 10 and len(m["attachments"]) <= 10, "over 10 embeds or attachments")
    for e in embeds:
        fields = e.get("fields", [])
        need(len(fields) <= 25, "embed: over 25 fields")
        texts = [(e.get("title"), 256), (e.get("description"), 4096)]
        texts += [(e.get("footer", {}).get("text"), 2048), (e.get("author", {}).get("name"), 256)]
        for text, limit in texts + [(f[k], n) for f in fields for k, n in (("name", 256), ("value", 1024))]:
            total += (size := len((text or "").strip()))
            need(size <= limit, f"embed: text over {limit} characters")
    need(total <= 6000, "embeds: over 6000 characters in total")
    ids = [p["custom_id"] for p in parts if "custom_id" in p]
    need(len(ids) == len(set(ids)) and all(0 < len(i) <= 100 for i in ids), "custom_id: repeated or over 100")
    for p in parts:
        need(len(p.get("options", [])) <= 25 and len(p.get("label") or "") <= 80, "component: too large")
        need(len(p.get("placeholder") or "") <= 150, "menu: placeholder over 150")
        options = p.get("options", [])
        need(all(0 < len(o[key]) <= 100 for o in options for key in ("label", "value")), "option: empty or over 100")
        need(len({o["value"] for o in options}) == len(options), "menu: repeated value")
    if m["flags"] & V2:
        need(not m["content"] and not embeds, "Components V2 excludes content and embeds")
        need(len(parts) <= 40 and sum(len(p.get("content", "")) for p in parts) <= 4000, "Components V2: too large")
    else:
        need(len(m["components"]) <= 5, "components: over 5 rows")


def check_choices(choices: list[Json]) -> None:
    need(len(choices) <= 25, "choices: over 25")
    need(all(0 < len(c["name"]) <= 100 and len(str(c["value"])) <= 100 for c in choices), "choice: over 100")


def check_modal(modal: Json) -> None:
    need(0 < len(modal["title"]) <= 45 and len(modal["custom_id"]) <= 100, "modal: title or custom_id too long")
    need(1 <= len(modal["components"]) <= 5, "modal: needs 1 to 5 components")
    for part in modal["components"]:
        need(part["type"] in (10, 18), "modal: only labels and text displays")
        need(len(part.get("label", "")) <= 45 and len(part.get("description") or "") <= 100, "label: too long")
    fields = [part["component"] for part in modal["components"] if part["type"] == 18]
    ids = [field["custom_id"] for field in fields]
    need(len(ids) == len(set(ids)) and all(0 < len(i) <= 100 for i in ids), "custom_id: repeated or over 100")
    for field in fields:
        need(len(field.get("placeholder") or "") <= 100, "text input: placeholder over 100")
        need(len(field.get("value") or "") <= field.get("max_length", 4000) <= 4000, "text input: too long")


def check_commands(commands: list[Json]) -> None:
    for kind, limit in ((1, 100), (2, 15), (3, 15)):
        names = [c["name"] for c in commands if c.get("type", 1) == kind]
        need(len(set(names)) == len(names) <= limit, f"commands: repeated name, or over {limit} of type {kind}")
    for command in (c for c in commands if c.get("type", 1) == 1):
        for n in [command, *walk(command, "options")]:
            required = [bool(o.get("required")) for o in n.get("options", [])]
            need(re.fullmatch(r"[-\w']{1,32}", n["name"]) and n["name"] == n["name"].lower(), f"name {n['name']!r}")
            need(0 < len(n.get("description", "")) <= 100, f"{n['name']}: description must be 1-100 characters")
            need(len(required) <= 25 and required == sorted(required, reverse=True), f"{n['name']}: options")
            check_choices(n.get("choices", []))
        nodes = [command, *walk(command, "options", "choices")]
        need(sum(len(str(n.get(k, ""))) for n in nodes for k in ("name", "description", "value")) <= 8000, "over 8000")
