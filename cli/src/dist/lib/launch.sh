# shellcheck shell=sh disable=SC2154,SC2086,SC2012
# Chooses the JVM's options for a command and execs it. Both launchers source this, having set:
#   home   the directory that holds examples/
#   lib    the agent's jars, with the rest in its server/
#   cache  where class-data archives may be kept

# Option lists are split into words, and must not be expanded as file names.
set -f

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
if ! java=$(command -v "$java") || [ ! -x "$java" ]; then
  echo "cqlens: no Java found; install Java 17 or later, or correct JAVA_HOME" >&2
  exit 2
fi

# Asking Java for its version would cost a JVM start, so that is kept for wrappers, which have no release file.
jvm=$(readlink -f -- "$java")
version=
if [ -f "${jvm%/bin/java}/release" ]; then
  while IFS='="' read -r key _ value _; do
    if [ "$key" = JAVA_VERSION ]; then version=$value; fi
  done <"${jvm%/bin/java}/release"
fi
version=${version:-$("$java" -version 2>&1 | sed -n 's/.* version "\([0-9]*\).*/\1/p')}
major=${version%%[!0-9]*}
if [ "${major:-0}" -lt 17 ]; then
  echo "cqlens: $java is not Java 17 or later; point JAVA_HOME at one that is" >&2
  exit 2
fi

# Java decodes arguments and file names by the locale, and cron and containers often have none.
case $(locale charmap 2>/dev/null) in
  UTF-8) ;;
  *) export LC_ALL=C.UTF-8 ;;
esac

# The JVM's own messages go to standard output unless told otherwise.
options="-Xlog:disable -Xlog:all=warning,cds*=off:stderr -XX:+DisplayVMOutputToStderr -Dfile.encoding=UTF-8"
options="$options -Dchronicle.analytics.disable=true -Dchronicle.announcer.disable=true"
# Or Java drops the login in HTTPS_PROXY on the way to an https webhook.
options="$options -Djdk.http.auth.tunneling.disabledSchemes="
for package in java.lang java.lang.reflect java.io java.nio java.util sun.nio.ch jdk.internal.misc jdk.internal.ref; do
  options="$options --add-opens=java.base/$package=ALL-UNNAMED"
done
if [ "$major" -ge 23 ]; then
  options="$options --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow"
fi
# For the progress bar. Java can only tell whether standard input and output both are terminals.
if [ -t 2 ]; then options="$options -Dcqlens.stderr.terminal=true"; fi

# Records which classes an analysis of the example loads, ready parsed and verified, for later starts to map.
# It runs apart from the user's settings and secret, and the archive appears whole or not at all.
make_archive() (
  mkdir -p "$cache" && draft=$(mktemp -d "$cache/draft.XXXXXX") || exit
  trap 'rm -rf "$draft"' EXIT
  : >"$draft/empty.yaml"
  env -i LC_ALL="${LC_ALL:-}" LC_CTYPE="${LC_CTYPE:-}" LANG="${LANG:-}" HOME="$draft" \
    "$java" $options -XX:+UseSerialGC -XX:TieredStopAtLevel=1 "-XX:ArchiveClassesAtExit=$draft/classes.jsa" \
    -cp "$lib/*" io.cqlens.cli.Main analyze "$home/examples/fql.tar.gz" "$home/examples/audit.tar.gz" \
    --schema "$home/examples/schema.cql" --config "$draft/empty.yaml" || :
  find "$cache" -name "${family}-*.jsa" -exec rm -f {} +
  # An empty file records that this JVM cannot make one, so that it is not tried on every start.
  touch "$draft/classes.jsa"
  mv "$draft/classes.jsa" "$archive"
)

# Sets `sharing`. An archive fits one JVM and one set of jars; the JVM checks that too, and ignores a misfit.
share_classes() {
  family=$(echo "$jvm $lib" | cksum)
  family=${family%% *}
  edition=$(TZ=UTC LC_ALL=C ls -lnL "$jvm" "$lib" | cksum)
  archive=$cache/$family-${edition%% *}.jsa
  if [ "$1" = or-make ] && [ ! -e "$archive" ]; then make_archive </dev/null >/dev/null 2>&1 || :; fi
  if [ -s "$archive" ]; then sharing=-XX:SharedArchiveFile=$archive; fi
}

sharing=
# The optimising compiler competes with the work for the first seconds. Smaller units compile in a fraction of the time
# and run as fast.
inlining="-XX:FreqInlineSize=100 -XX:InlineSmallCode=1000 -XX:MaxInlineLevel=9"

classpath="$lib/*:$lib/server/*"
collector=-XX:+UseSerialGC
heap=
growth=
case ${1:-} in
  # The heap grows past its start only for data that stays, such as the tokens of a ring of thousands of nodes.
  agent) classpath="$lib/*" heap="-Xms128m -Xmn42m -Xmx512m" options="$options $inlining -XX:-UsePerfData" ;;
  run) collector=-XX:+UseParallelGC heap=-Xmx1g options="$options $inlining" ;;
  server) collector=-XX:+UseG1GC heap=-XX:MaxRAMPercentage=50 ;;
  report | replay) ;;
  analyze | reveal)
    classpath="$lib/*" options="$options $inlining -XX:-UsePerfData"
    # What outlives one collection is a summary that stays to the end. So it is copied once, and the heap grows in few
    # steps, since each of them takes a full collection.
    growth="-XX:MaxTenuringThreshold=0 -XX:MinHeapFreeRatio=65"
    share_classes or-make
    ;;
  lint | topology | explain | init)
    classpath="$lib/*" options="$options -XX:-UsePerfData -XX:TieredStopAtLevel=1"
    share_classes if-made
    ;;
  *) options="$options -XX:-UsePerfData -XX:TieredStopAtLevel=1" ;;
esac

# Two collectors are an error, and a heap size here would beat one in JAVA_TOOL_OPTIONS.
theirs="${CQLENS_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}"
case $theirs in *-XX:+Use*GC*) collector= ;; esac
case $theirs in *-Xm[sx]* | *MaxRAM* | *MaxHeapSize*) heap= ;; esac
case $theirs in *-XX:+Use*GC* | *HeapFreeRatio* | *Tenuring*) growth= ;; esac

# The user's jars, such as a Kafka login module, come last, so that the libraries bundled in them replace none of ours.
exec "$java" $options $collector $heap $growth ${sharing:+"$sharing"} "-Dcqlens.home=$home" "-Dcqlens.command=$0" \
  ${CQLENS_JAVA_OPTS:-} -cp "$classpath${CQLENS_CLASSPATH:+:$CQLENS_CLASSPATH}" io.cqlens.cli.Main "$@"
