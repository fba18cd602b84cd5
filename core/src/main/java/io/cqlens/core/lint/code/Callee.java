package io.cqlens.core.lint.code;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** What a function, constructor or annotation does with a string, as far as its name tells. */
enum Callee {
    /** Sends it to a database. */
    EXECUTES("execute executeasync executereactive execute_async execute_concurrent_with_args exec prepare"
            + " prepareasync query querycontext contextquery eachrow simplestatement newinstance cql select selectone"
            + " queryforobject queryforlist"),
    /** Fills in its placeholders. */
    FORMATS("format formatted sprintf"),
    /** Changes only its blanks. */
    TIDIES("trim strip lstrip rstrip trimspace trimindent stripindent dedent trimmargin stripmargin intern"),
    /** Puts it together with other strings. */
    BUILDS("append appendline appendln stringbuilder stringbuffer stringjoiner stringio writestring write fprintf"
            + " fprint newbufferstring push extend concat plus join jointostring mkstring"),
    REWRITES("replace replaceall replacefirst substring slice substitute"),
    /** Shows it to a person, or compares it with something. */
    REPORTS("log logf trace debug debugf info infof warn warnf warning error errorf fatal fatalf critical exception"
            + " severe fine print println printf panic fail it test describe displayname equals equalsignorecase"
            + " contains containsexactly includes startswith endswith hasprefix matches isequalto tobe toequal"
            + " tocontain equal strictequal"),
    OTHER("");

    private static final Map<String, Callee> BY_NAME = new HashMap<>();

    static {
        for (Callee callee : values()) {
            Splitter.on(' ').split(callee.names).forEach(name -> BY_NAME.put(name, callee));
        }
    }

    private final String names;

    Callee(String names) {
        this.names = names;
    }

    static Callee of(String name) {
        if (name.endsWith("Exception") || name.endsWith("Error") || name.startsWith("assert")) {
            return REPORTS;
        }
        // No known name is longer, and this keeps a huge one from being copied for each of its arguments.
        return name.length() > 32 ? OTHER : BY_NAME.getOrDefault(name.toLowerCase(Locale.ROOT), OTHER);
    }
}
