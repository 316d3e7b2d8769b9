import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Puts a call of the recorder before each statement of the first source given, and compiles them
 * all. The calls stand on the statements' own lines, so every line keeps its number.
 */
public class SnakeDummyRewriter {
    static final String RECORDER = "snakedummy.SnakeDummyRecorder";
    /** The text to insert at each position. */
    static final TreeMap<Long, String> INSERTS = new TreeMap<>();
    static CompilationUnitTree unit;
    static SourcePositions positions;

    /** The classes whose static fields are in sight, as source text. */
    final String classes;
    final MethodTree method;

    SnakeDummyRewriter(String classes, MethodTree method) {
        this.classes = classes;
        this.method = method;
    }

    public static void main(String[] sources) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        JavacTask task = (JavacTask) compiler.getTask(null, files, null, null, null, files.getJavaFileObjects(sources[0]));
        unit = task.parse().iterator().next();
        positions = Trees.instance(task).getSourcePositions();
        for (Tree type : unit.getTypeDecls()) rewriteClass(type, "");

        StringBuilder text = new StringBuilder(Files.readString(Path.of(sources[0])));
        INSERTS.descendingMap().forEach((at, insert) -> text.insert(at.intValue(), insert));
        Files.writeString(Path.of(sources[0]), text);
        // The usual `+` of strings is linked at run time, and that anew for each case.
        List<String> options = List.of("-d", ".", "-proc:none", "-XDstringConcat=inline");
        files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        System.exit(compiler.getTask(null, files, null, options, null, files.getJavaFileObjects(sources)).call() ? 0 : 1);
    }

    static void rewriteClass(Tree tree, String outer) {
        if (!(tree instanceof ClassTree)) return;
        ClassTree type = (ClassTree) tree;
        String classes = outer + type.getSimpleName() + ".class, ";
        for (Tree member : type.getMembers()) {
            rewriteClass(member, classes);
            // A constructor has no return type, and allows nothing before its super().
            if (member instanceof MethodTree && ((MethodTree) member).getReturnType() != null) {
                new SnakeDummyRewriter(classes, (MethodTree) member).rewriteMethod();
            }
        }
    }

    void rewriteMethod() {
        BlockTree body = method.getBody();
        // Collections call these at every turn, and they never move a snake.
        if (body == null || Set.of("equals", "hashCode", "toString", "compareTo").contains("" + method.getName())) return;
        Set<String> locals = new LinkedHashSet<>();
        for (VariableTree parameter : method.getParameters()) locals.add("" + parameter.getName());
        insert(start(body), "{ " + RECORDER + ".enter(\"" + method.getName() + "\"); try ");
        rewrite(body, locals);
        insert(end(body), " finally { " + call(end(body) - 1, locals) + RECORDER + ".leave(); } }");
    }

    /** `outside` are the locals that are surely set where the statement begins. */
    void rewrite(StatementTree statement, Set<String> outside) {
        Set<String> locals = new LinkedHashSet<>(outside);
        if (statement instanceof BlockTree) {
            rewriteAll(((BlockTree) statement).getStatements(), locals);
        } else if (statement instanceof IfTree) {
            rewriteBranch(((IfTree) statement).getThenStatement(), locals);
            rewriteBranch(((IfTree) statement).getElseStatement(), locals);
        } else if (statement instanceof WhileLoopTree) {
            rewriteBranch(((WhileLoopTree) statement).getStatement(), locals);
        } else if (statement instanceof DoWhileLoopTree) {
            rewriteBranch(((DoWhileLoopTree) statement).getStatement(), locals);
        } else if (statement instanceof ForLoopTree) {
            for (StatementTree first : ((ForLoopTree) statement).getInitializer()) noteWhatItSets(first, locals);
            rewriteBranch(((ForLoopTree) statement).getStatement(), locals);
        } else if (statement instanceof EnhancedForLoopTree) {
            rewriteBranch(((EnhancedForLoopTree) statement).getStatement(), locals);
        } else if (statement instanceof LabeledStatementTree) {
            rewrite(((LabeledStatementTree) statement).getStatement(), locals);
        } else if (statement instanceof TryTree) {
            rewrite(((TryTree) statement).getBlock(), locals);
            for (CatchTree handler : ((TryTree) statement).getCatches()) rewrite(handler.getBlock(), locals);
        } else if (statement instanceof SwitchTree) {
            for (CaseTree branch : ((SwitchTree) statement).getCases()) {
                if (branch.getStatements() != null) rewriteAll(branch.getStatements(), new LinkedHashSet<>(locals));
            }
        }
    }

    void rewriteAll(List<? extends StatementTree> statements, Set<String> locals) {
        long previous = -1;
        for (StatementTree statement : statements) {
            // The variables of `int a = 1, b = 2;` are statements that begin at the same place.
            if (start(statement) != previous) insert(start(statement), call(start(statement), locals));
            previous = start(statement);
            rewrite(statement, locals);
            noteWhatItSets(statement, locals);
        }
    }

    /** The body of an `if` or a loop gets braces if it has none. */
    void rewriteBranch(StatementTree branch, Set<String> locals) {
        if (branch == null) return;
        if (branch instanceof BlockTree && !((BlockTree) branch).getStatements().isEmpty()) {
            rewrite(branch, locals);
            return;
        }
        insert(start(branch), "{ " + call(start(branch), locals));
        rewrite(branch, locals);
        insert(end(branch), " }");
    }

    /** The locals that were declared with no value. */
    final Set<String> declared = new HashSet<>();

    void noteWhatItSets(StatementTree statement, Set<String> locals) {
        if (statement instanceof VariableTree) {
            VariableTree variable = (VariableTree) statement;
            (variable.getInitializer() == null ? declared : locals).add("" + variable.getName());
        } else if (statement instanceof ExpressionStatementTree) {
            ExpressionTree value = ((ExpressionStatementTree) statement).getExpression();
            for (; value instanceof AssignmentTree; value = ((AssignmentTree) value).getExpression()) {
                String name = "" + ((AssignmentTree) value).getVariable();
                if (declared.contains(name)) locals.add(name);
            }
        }
    }

    String call(long position, Set<String> locals) {
        boolean isStatic = method.getModifiers().getFlags().contains(javax.lang.model.element.Modifier.STATIC);
        StringBuilder values = new StringBuilder();
        for (String name : locals) values.append("\"" + name + "\", " + name + ", ");
        return RECORDER + ".at(" + unit.getLineMap().getLineNumber(position) + ", " + position
            + ", new Class<?>[] {" + classes + "}, " + (isStatic ? "null" : "this")
            + ", new Object[] {" + values + "}); ";
    }

    static void insert(long position, String text) {
        INSERTS.merge(position, text, String::concat);
    }

    static long start(Tree tree) {
        return positions.getStartPosition(unit, tree);
    }

    static long end(Tree tree) {
        return positions.getEndPosition(unit, tree);
    }
}
