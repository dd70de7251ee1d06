"""What each subcommand does. Each returns the exit status."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import Any

import factsieve
from factsieve._results import Record, dumps
from factsieve.cli.files import read_records, read_text
from factsieve.cli.output import say, write


def evidence(options: Namespace) -> int:
    limits = {"budget": options.budget, "per_document": options.per_document, "lead": options.lead}
    if options.exact and (options.batch or options.html or options.query or options.total is not None):
        raise ValueError("--exact cannot be used with --batch, --html, --query or --total")
    if bool(options.batch) == bool(options.files):
        raise ValueError("give either files to read, or --batch")
    if options.batch:
        return _batch("evidence", options, query=options.query, total=options.total, **limits)
    documents = _documents(options.files, options)
    if options.exact:
        from factsieve.deepsearch._rules import exact_section

        section = exact_section([document["content"] or "" for document in documents], **limits)
        write(options.output, f"{dumps(section, 2) if options.json else section['prompt']}\n")
        return 0
    result = factsieve.select_evidence(documents, query=options.query, total=options.total, **limits)
    _report_skipped(result.skipped, documents)
    for at in {at for at, text in enumerate(result.texts) if not text} - {entry.position for entry in result.skipped}:
        say(f"{_name(documents, at)} has no visible text")
    if options.json:
        write(options.output, dumps({**result.to_dict(), "prompt": result.render()}, 2) + "\n")
    else:
        write(options.output, result.to_html() if options.html else result.render() + "\n")
    return 2 if documents and len(result.skipped) == len(documents) else 0


def trace(options: Namespace) -> int:
    from factsieve.cli import gate

    if options.batch and options.check:
        raise ValueError("--check cannot be used with --batch: use `factsieve check --batch`")
    if _is_batch(options, options.report, "a report"):
        return _batch(
            "trace", options, llm=_model(options), judge=_judge(options), style=options.style, cite=options.cite
        )
    report, sources = _report_and_sources(options)
    result = factsieve.trace(
        report, sources, _model(options), style=options.style, cite=options.cite, judge=_judge(options)
    )
    if options.json:
        extra = {"citation_data": result.citation_data()} if options.style == "deepsearch" else {}
        write(options.output, dumps({**result.to_dict(), **extra}, 2) + "\n")
    elif options.html or options.output or not options.check:
        write(options.output, result.to_html() if options.html else result.markdown)
    if options.check and (options.output or not (options.json or options.html)):
        write(None, gate.listing(options.report, result.claims))
    _summarise(result, sources)
    return gate.status(result.claims, options.allow_unconfirmed) if options.check else 0


def check(options: Namespace) -> int:
    from factsieve.cli import gate

    if _is_batch(options, options.report, "a report"):
        return _batch("check", options, llm=_model(options), judge=_judge(options))
    report, sources = _report_and_sources(options)
    audit = factsieve.check(report, sources, judge=_judge(options), llm=_model(options))
    if options.json:
        write(options.output, audit.to_json(indent=2) + "\n")
    else:
        write(options.output, audit.to_html() if options.html else gate.listing(options.report, audit.claims))
    _summarise(audit, sources)
    return gate.status(audit.claims, options.allow_unconfirmed)


def verify(options: Namespace) -> int:
    from factsieve.cli import gate

    models = {"llm": _model(options), "judge": _judge(options)}
    if _is_batch(options, options.claim, "a claim"):
        return _batch("verify", options, context=options.context, **models)
    records = _documents(options.sources, options)
    sources = factsieve.PreparedSources(records)
    _report_skipped(sources.skipped, records)
    verdict = factsieve.verify(options.claim, sources, context=options.context, **models)
    write(options.output, verdict.to_json(indent=2) + "\n" if options.json else gate.explanation(verdict))
    return gate.worst_of({verdict.status}, options.allow_unconfirmed)


def mcp(options: Namespace) -> int:
    from factsieve.mcp import serve

    serve(_judge(options), _model(options))
    return 0


def _is_batch(options: Namespace, given: str | None, name: str) -> bool:
    if {given is None, options.sources is None} != {bool(options.batch)}:
        raise ValueError(f"give either {name} and --sources, or --batch")
    return bool(options.batch)


def _report_and_sources(options: Namespace) -> tuple[str, list[Record]]:
    report = read_text(options.report, options.encoding)
    if not report.strip():
        raise ValueError(f"{options.report}: the report is empty")
    return report, _documents(options.sources, options, options.report)


def _summarise(result: "factsieve.Audit | factsieve.Traced", sources: Sequence[Record]) -> None:
    from factsieve.cli import gate

    _report_skipped(result.skipped, sources)
    if result.degraded:
        say(f"the model failed, so the rules' result stands: {result.degraded}")
    for line in gate.summary(result.claims):
        say(line)


def outline(options: Namespace) -> int:
    documents = _documents(options.files, options)
    result = factsieve.outline(
        options.title,
        options.description,
        documents,
        llm=_model(options),
        structured_evidence_guide=read_text(options.guide, options.encoding) if options.guide else "",
        coverage_rule_block_enable=not options.no_coverage,
    )
    _report_skipped(result.skipped, documents)
    if result.degraded:
        say(f"the model failed: {result.degraded}")
    if result.headings or options.json:
        write(options.output, (result.to_json(indent=2) if options.json else "\n".join(result.headings)) + "\n")
    return int(not result.headings)


def compare(options: Namespace) -> int:
    from factsieve.cli.comparison import describe, measure

    found = measure(_documents(options.files, options))
    write(options.output, (dumps(found, 2) if options.json else describe(found)) + "\n")
    return int(not found["identical"])


def _documents(paths: Sequence[str], options: Namespace, report: str | None = None) -> list[Record]:
    records, notes = read_records(paths, options.encoding, report, options.output)
    for note in notes:
        say(note)
    return records


def _report_skipped(skipped: Iterable[factsieve.Skipped], records: Sequence[Record]) -> None:
    for entry in skipped:
        if not records[entry.position].get("is_noted"):
            say(f"{_name(records, entry.position)} was skipped: {entry.reason}")


def _name(records: Sequence[Record], position: int) -> str:
    return str(records[position]["title"] or f"number {position + 1}")


def _judge(options: Namespace) -> Any:
    return factsieve.LocalJudge() if options.judge else None


def _model(options: Namespace) -> Any:
    if not options.model:
        if options.base_url or options.extra_body or options.prompts or options.prompt_variables:
            raise ValueError("--base-url, --extra-body, --prompts and --prompt-variables need --model")
        return None
    settings = {"timeout": options.timeout, "extra_body": options.extra_body, "prompt_dir": options.prompts}
    return factsieve.Model(
        options.model, base_url=options.base_url, prompt_variables=options.prompt_variables, **settings
    )


def _batch(task: str, options: Namespace, **defaults: Any) -> int:
    from factsieve.cli import batches

    return batches.run(task, options, **defaults)
