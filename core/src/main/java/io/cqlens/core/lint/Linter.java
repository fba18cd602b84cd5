package io.cqlens.core.lint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Streams;
import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.Position;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Clues;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.Keys;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Shape;
import io.cqlens.core.event.Source;
import io.cqlens.core.event.Write;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.production.DropsInUse;
import io.cqlens.core.production.ProductionTraffic;
import io.cqlens.core.production.ProductionUse;
import io.cqlens.core.production.Removals;
import io.cqlens.core.redact.Redactor;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.rules.ActiveRule;
import io.cqlens.core.rules.Library;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.SchemaRule;
import io.cqlens.core.rules.StatementRule;
import io.cqlens.core.rules.TableWorkload;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.rules.gate.GateRules;
import io.cqlens.core.rules.statement.StatementChecker;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.skew.Spread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the rules over the statements of some files, against the schema as it stands after all of them. */
public final class Linter {
    /** No pseudonym is shown, so none needs a real secret. */
    private static final Secret NO_SECRET = Secret.of(new byte[0]);

    /** The queries that a finding is about, and how often production runs them if that is known. */
    private record Shown(
            List<String> shapes,
            @Nullable String query,
            Confidence confidence,
            @Nullable ProductionUse use) {}

    private final RuleBook rules;
    private final Map<TableName, List<ActiveRule<GateRules.GateRule>>> gateRules = new HashMap<>();
    private final Window window;
    private final Scripts scripts;
    private final List<FoundStatement> entries;
    private final Schema schema;
    private final List<FindingWindow> findings = new ArrayList<>();
    private final UnevaluatedRules unjudged;
    private final @Nullable ProductionTraffic traffic;
    private final Map<String, ProductionUse> production = new HashMap<>();

    /** @param traffic what production sends, if that is known */
    public Linter(RuleBook rules, Window window, Scripts scripts, @Nullable ProductionTraffic traffic) {
        this.traffic = traffic;
        this.rules = rules;
        this.window = window;
        this.scripts = scripts;
        this.entries = scripts.entries();
        this.schema = scripts.schema();

        this.unjudged = new UnevaluatedRules(rules);
    }

    /** @param now the time at which the statements are taken to run */
    public LintResult lint(long now) {
        List<Event> events = redact(now);
        StatementChecker checker = new StatementChecker(rules, window.cluster());
        Map<Table, TableWorkload> known = new HashMap<>();
        Function<Table, TableWorkload> workloads = wanted -> known.computeIfAbsent(
                wanted,
                table -> TableWorkload.of(
                        table,
                        events.stream()
                                .map(Event::shape)
                                .filter(Objects::nonNull)
                                .flatMap(shape -> TableWorkload.LoggedStatement.in(shape, 1, 0)),
                        Spread.UNKNOWN));
        for (int i = 0; i < events.size(); i++) {
            check(checker, events.get(i), entries.get(i).place(), workloads);
        }
        scripts.definitions().forEach(this::checkTable);
        suspectTtls(events);
        checkGate(events);

        List<Document> documents = new ArrayList<>(scripts.files());
        documents.addAll(findings);
        documents.addAll(digest(events));
        return new LintResult(documents, unjudged.all(), scripts.listing(production));
    }

    private List<Event> redact(long now) {
        Redactor redactor = new Redactor(NO_SECRET, schema);
        List<Event> events = new ArrayList<>();
        for (FoundStatement entry : entries) {
            // As a prepare, DDL is not applied to the schema a second time.
            Envelope envelope = Envelope.of(events.size() + 1, now, Outcome.PREPARED, "", null);
            Request.Cql query = new Request.Cql(entry.text(), null, false);
            Event event = redactor.redact(new Request(envelope, entry.keyspace(), List.of(query), Write.NO_TIMESTAMP));
            Outcome outcome = event.shape() == null ? Outcome.UNPARSED : Outcome.EXECUTED;
            events.add(new Event(event.envelope().withOutcome(outcome, ""), event.shape(), event.operations(), 0));
        }
        return events;
    }

    private void check(
            StatementChecker checker, Event event, Position place, Function<Table, TableWorkload> workloads) {
        event.operations().forEach(unjudged::consider);
        RequestFacts facts = RequestFacts.of(event);
        if (facts == null) {
            return;
        }
        checker.check(facts, null, new StatementChecker.Sink() {
            @Override
            public void violation(RuleDefinition rule, TableName table, Violation violation) {
                Shape shape = requireNonNull(event.shape());
                Table definition = event.operations().get(0).table();
                String fix = definition == null
                        ? null
                        : ((StatementRule) rule.create(Map.of()))
                                .fix(shape.statements().get(0), () -> workloads.apply(definition));
                add(
                        rule.id(),
                        table,
                        violation.withFix(Library.fix(
                                Library.nameFor(schema.table(table)), requireNonNullElse(fix, violation.fix()), true)),
                        Ids.hex(shape.id()),
                        event,
                        place);
            }

            @Override
            public void notEvaluated(RuleDefinition rule, TableName table, Need need) {
                unjudged.add(rule.id(), table, need);
            }
        });
    }

    /** Runs the rules that follow the migrations in their order. */
    private void checkGate(List<Event> events) {
        IdentityHashMap<FoundStatement, Event> eventOf = new IdentityHashMap<>();
        Streams.forEachPair(entries.stream(), events.stream(), eventOf::put);
        List<FoundStatement> steps = new ArrayList<>();
        Removals removals = new Removals();
        List<InvalidStatements.Invalid> refused = new InvalidStatements(scripts, schema).find((step, before) -> {
            removals.follow(steps.size(), requireNonNull(step.ddl()), before);
            steps.add(step.found());
        });
        for (InvalidStatements.Invalid invalid : refused) {
            FoundStatement statement = invalid.statement();
            Event event = eventOf.get(statement);
            Shape shape = event == null
                            || event.shape() == null
                            || event.shape().table().equals(TableName.NONE)
                    ? null
                    : event.shape();
            // Without a shape, only its text tells one such statement from another in a baseline.
            String subject = shape != null
                    ? Ids.hex(shape.id())
                    : Ids.of(CharMatcher.whitespace().removeFrom(new String(statement.text(), UTF_8)));
            Violation violation = rated(GateRules.INVALID_STATEMENT, invalid.table(), invalid.message(), invalid.fix());
            if (violation != null) {
                add(
                        GateRules.INVALID_STATEMENT.id(),
                        invalid.table(),
                        violation,
                        subject,
                        shape == null ? null : event,
                        statement.place());
            }
        }
        if (traffic != null) {
            checkDrops(new DropsInUse(traffic, removals, scripts.base(), schema), steps);
        } else if (!removals.isEmpty()) {
            unjudged.lacksTraffic(GateRules.DROPS_WHAT_IS_IN_USE.id());
        }
    }

    private void checkDrops(DropsInUse found, List<FoundStatement> steps) {
        found.unclear().forEach(unclear -> scripts.leaveUnchecked(steps.get(unclear.statement()), unclear.reason()));
        for (DropsInUse.Drop drop : found.drops()) {
            Violation violation = rated(GateRules.DROPS_WHAT_IS_IN_USE, drop.table(), drop.message(), drop.fix());
            if (violation != null) {
                ProductionUse use = drop.use();
                addFinding(
                        GateRules.DROPS_WHAT_IS_IN_USE.id(),
                        drop.table(),
                        violation,
                        drop.subject(),
                        new Shown(use.shapes(), use.query(), Confidence.CONFIRMED, use),
                        steps.get(drop.statement()).place());
            }
        }
    }

    /** With the severity that the user gave the rule, or null if it is off for this table. */
    private @Nullable Violation rated(RuleDefinition rule, TableName table, String message, String fix) {
        return gateRules
                .computeIfAbsent(table, name -> rules.rules(GateRules.GateRule.class, window.cluster(), name))
                .stream()
                .filter(active -> active.id().equals(rule.id()))
                .map(active -> active.rated(new Violation(rule.severity(), 0, message, fix)))
                .findFirst()
                .orElse(null);
    }

    private void checkTable(TableName name, Position place) {
        Table table = schema.table(name);
        if (table == null || !name.holdsUserData()) {
            return;
        }
        for (ActiveRule<SchemaRule> active : rules.rules(SchemaRule.class, window.cluster(), name)) {
            Violation found = active.rule().check(table);
            if (found != null) {
                add(
                        active.id(),
                        name,
                        active.rated(found).withFix(Library.fix(Library.nameFor(table), found.fix(), false)),
                        "",
                        null,
                        place);
            }
        }
    }

    /** Finds writes whose TTLs do not fit together, by judging the files as a log that holds no keys. */
    private void suspectTtls(List<Event> events) {
        Analysis analysis = new Analysis(rules, name -> null);
        Source source = new Source(window.cluster(), "", LogKind.AUDIT);
        List<Event> keyless = events.stream().map(Linter::withoutKeys).toList();
        analysis.accept(new EventBatch(source, new Segment(1, ""), 0, null, keyless));
        for (Document document : analysis.finish()) {
            if (document instanceof FindingWindow found && Rules.has(found.rule(), RuleTrait.SUSPECTS_FROM_TEXT)) {
                // A statement's record number is its index plus one.
                int index = found.sample() == null ? 0 : (int) found.sample().record() - 1;
                var violation = new Violation(found.severity(), 0, found.message(), found.fix());
                add(
                        found.rule(),
                        found.table(),
                        violation,
                        "",
                        events.get(index),
                        entries.get(index).place());
            }
        }
    }

    /** The keys and the order of a file's statements say nothing of the rows that the application writes. */
    private static Event withoutKeys(Event event) {
        List<Operation> operations = event.operations().stream()
                .map(old ->
                        new Operation(old.statement(), old.table(), Keys.UNKNOWN, old.limit(), old.write(), Clues.NONE))
                .toList();
        return new Event(event.envelope(), event.shape(), operations, 0);
    }

    /**
     * Adds one finding for each place. Its id leaves the place out, so that a baseline outlives edits to the file.
     *
     * @param subject the shape's id, or empty for a finding about the table as a whole
     * @param shown the statement to show with it, if any
     */
    private void add(
            String rule, TableName name, Violation violation, String subject, @Nullable Event shown, Position place) {
        Shape shape = shown == null ? null : shown.shape();
        ProductionUse use = traffic == null || !name.holdsUserData()
                ? null
                : shape != null ? traffic.of(shape) : subject.isEmpty() ? traffic.of(name) : null;
        addFinding(
                rule,
                name,
                use == null ? violation : violation.adding(use.sentence()),
                subject,
                new Shown(
                        shape == null ? List.of() : List.of(Ids.hex(shape.id())),
                        shown == null || shape == null
                                ? null
                                : shape.textAs(shown.envelope().batchType()),
                        Confidence.SUSPECTED,
                        use),
                place);
    }

    private void addFinding(
            String rule, TableName name, Violation violation, String subject, Shown shown, Position place) {
        String id = Ids.finding(window.cluster(), rule, name, subject);
        ProductionUse use = shown.use();
        Callers callers = Callers.NONE;
        if (use != null) {
            production.put(id, use);
            callers = use.callers();
        }
        Table table = schema.table(name);
        findings.add(new FindingWindow(
                window,
                id,
                rule,
                violation.severity(),
                shown.confidence(),
                name,
                table == null ? "" : table.describeKey(),
                shown.shapes(),
                shown.query(),
                1,
                0,
                0,
                window.start(),
                window.start(),
                place,
                violation.message(),
                violation.fix(),
                List.of(),
                callers,
                use != null && use.match() == ProductionUse.Match.STRUCTURE,
                false,
                Library.nameFor(table),
                Timing.NONE));
    }

    private List<QueryWindow> digest(List<Event> events) {
        Map<Long, List<Event>> byShape = new LinkedHashMap<>();
        for (Event event : events) {
            Shape shape = event.shape();
            if (shape != null) {
                byShape.computeIfAbsent(shape.id(), id -> new ArrayList<>()).add(event);
            }
        }
        return byShape.values().stream()
                .map(same -> query(same.get(0), same.size()))
                .toList();
    }

    private QueryWindow query(Event example, int count) {
        Shape shape = requireNonNull(example.shape());
        String kind = example.envelope().batchType() == BatchType.NONE
                ? shape.statements().get(0).kind().name().toLowerCase(Locale.ROOT)
                : "batch";
        return new QueryWindow(
                window,
                shape.table(),
                Ids.hex(shape.id()),
                shape.textAs(example.envelope().batchType()),
                kind,
                count,
                count,
                0,
                0,
                0,
                0,
                Map.of(),
                Callers.NONE,
                0,
                0,
                Timing.NONE,
                null);
    }
}
