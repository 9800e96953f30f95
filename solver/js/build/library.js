import * as py from "../src/python/index.ts";
import * as np from "../src/numpy/index.ts";
import { kernel } from "../src/kernels.ts";

const $make_0 = function (link$1) {
let key$1, size$1, text$1, seed$1, options$1, game$1, shape$1, mines$1, data$1, facts$1, name$1, geometry$1;
for (key$1 of link$1) {
$one_of_7(key$1, "link option", $_LINK_KEYS_6);
}
[size$1, text$1] = py.unpack(py.tupled([link$1.get("size", "beginner"), link$1.get("seed")]), 2);
seed$1 = $choose_seed_8(((py.bool(text$1) && py.bool(py.invoke(text$1, "isdecimal", ))) ? py.int(text$1) : text$1));
options$1 = py.dict(py.gathered((made) => { for (const key$2 of py.tupled(["shape", "difficulty", "puzzle"])) if ((py.isIn(key$2, link$1))) made.push([key$2, py.item(link$1, key$2)]); }));
if ((py.isIn("start", link$1))) {
py.setItem($parse_cell_9(py.item(link$1, "start"), "start"), options$1, "start");
}
game$1 = $new_game_10(size$1, py.or(options$1, py.dict([["seed", seed$1]])));
[shape$1, mines$1] = py.unpack($parse_spec_11(size$1, link$1.get("shape", "grid")), 2);
if (py.bool(game$1.board)) {
data$1 = $board_data_12(game$1.board, "no-guess");
} else {
facts$1 = [$size_of_13(py.getattr(game$1, "position")), py.str("no-guess"), ("seed " + py.format(seed$1))];
data$1 = py.dict([["facts", facts$1], ["layout", py.mul("?", shape$1.size)], ["mines", mines$1], ["start", null]]);
data$1 = py.inPlace(py.or, data$1, py.dict([["givens", []], ["paper", false], ["noGuess", true], ["awaitsClick", true]]));
}
if ((py.isIn("difficulty", link$1))) {
py.setItem([py.item(py.item(data$1, "facts"), 0), py.item(link$1, "difficulty"), ...py.item(py.item(data$1, "facts"), py.slice(1, null, null))], data$1, "facts");
}
link$1 = py.or(link$1, py.dict([["size", size$1], ["seed", py.str(seed$1)]]));
link$1 = py.dict(py.gathered((made) => { for (const key$2 of $_LINK_KEYS_6) if ((py.isIn(key$2, link$1))) made.push([key$2, py.item(link$1, key$2)]); }));
name$1 = py.item(py.sha256(py.invoke(py.invoke(" ", "join", [...link$1.values(), py.item(data$1, "layout")]), "encode", )).hexdigest(), py.slice(null, 24, null));
geometry$1 = $geometry_of_rows_14(shape$1, np.arange(shape$1.size));
return py.or(data$1, py.dict([["id", name$1], ["link", link$1], ["shape", $shape_data_15(shape$1, geometry$1)]]));
};
const $prove_1 = function (puzzle$1) {
let rows$1, givens$1, beginning$1, board$1, $1_0;
rows$1 = $_rows_16(py.invoke(py.item(puzzle$1, "layout"), "replace", "S", "."), py.item(puzzle$1, "width"));
givens$1 = py.gathered((made) => { for (const cell$2 of py.item(puzzle$1, "givens")) made.push(py.divmod(cell$2, py.item(puzzle$1, "width"))); });
beginning$1 = (py.bool($1_0 = givens$1) ? $1_0 : py.divmod(py.item(puzzle$1, "start"), py.item(puzzle$1, "width")));
board$1 = py.call(py.getattr($Board_17, "from_rows"), [rows$1, beginning$1], {shape: py.item(puzzle$1, "kind"), paper: py.item(puzzle$1, "paper")});
return $proof_data_20($explain_19(board$1));
};
const $hint_2 = function (seen$1) {
let position$1, deadline$1, analysis$1, shape$1, step$1, wrong$1, nothing$1;
[position$1, deadline$1] = py.unpack(py.tupled([$_position_21(seen$1), $Deadline_22(60.0)]), 2);
[analysis$1, shape$1] = py.unpack(py.tupled([$_analysis_23(position$1, deadline$1, py.item(seen$1, "paper")), $shape_of_24(position$1)]), 2);
step$1 = (py.bool(py.item(seen$1, "paper")) ? $_easiest_on_paper_25(analysis$1) : $_towards_a_safe_cell_26(analysis$1, shape$1));
wrong$1 = analysis$1.wrong_flags();
if (py.bool(step$1)) {
return py.dict([["step", $step_data_27(step$1, shape$1)], ["wrong", wrong$1]]);
}
nothing$1 = py.call($Hint_28, [position$1, py.tupled([]), py.frozenset()], {_mines: py.frozenset(py.map(py.getattr(shape$1, "cell"), py.getattr(analysis$1, "proved")))});
return py.dict([["step", null], ["wrong", wrong$1], ["text", py.str(nothing$1)]]);
};
const $chances_3 = function (seen$1) {
let found$1;
found$1 = $chances_in_29($_position_21(seen$1), $Deadline_22(60.0));
return py.gathered((made) => { for (const chance$2 of found$1.array.ravel().tolist()) made.push(((py.ge(chance$2, 0)) ? chance$2 : null)); });
};
const $rehearse_4 = function* () {
let board$1, play$1, _$1, faces$1;
board$1 = $new_game_10("expert", py.dict([["seed", 1], ["start", py.tupled([8, 15])]])).board;
py.assert(py.bool(board$1));
play$1 = $Walkthrough_30(board$1, $Deadline_22(Infinity));
for (_$1 of play$1) {
(yield null);
if ((py.gt(play$1.steps, py.item($_REHEARSED_STEPS_31, (-1))))) {
return null;
}
if ((py.isIn(play$1.steps, $_REHEARSED_STEPS_31))) {
faces$1 = py.invoke("", "join", play$1.timeline.position(play$1.steps).rows);
if (py.bool(py.mod(play$1.steps, 2))) {
faces$1 = py.invoke(faces$1, "replace", "F", "H");
}
$hint_2(py.dict([["faces", faces$1], ["width", 30], ["kind", "grid"], ["mines", 99], ["paper", false]]));
}
}
};
const $NoGuessError_5 = py.defineClass("NoGuessError", [py.Exception]);
const $_LINK_KEYS_6 = py.tupled(["size", "shape", "difficulty", "puzzle", "seed", "start"]);
const $one_of_7 = function (value$1, name$1, choices$1) {
if ((!py.isinstance(value$1, py.str) || (py.notIn(value$1, choices$1)))) {
throw py.raised($InputError_33(("There is no " + py.format(name$1) + " " + py.format($brief_32(value$1)) + ". Choose from: " + py.format(py.invoke(", ", "join", choices$1)) + ".")));
}
return py.str(value$1);
};
const $choose_seed_8 = py.takes("seed", function (seed$1) {
if (((seed$1 == null))) {
return py.mod(py.invoke(py.int, "from_bytes", py.urandom(8)), py.add(9007199254740991, 1));
}
return $whole_number_34(seed$1, "seed", 0, 9007199254740991);
} /* end */);
const $parse_cell_9 = py.takes("text role other_choices", function (text$1, role$1, other_choices$1 = "") {
let found$1;
found$1 = py.fullmatch("[(\\[]? ?(-?\\d{1,18}) ?, ?(-?\\d{1,18}) ?[)\\]]?", py.invoke(text$1, "strip", ));
if (!py.bool(found$1)) {
throw py.raised($InputError_33(("Cannot read the " + py.format(role$1) + " " + py.format($brief_32(text$1)) + ". Write ROW,COL, as in 3,4" + py.format(other_choices$1) + ".")));
}
return py.tupled([py.int(py.item(found$1, 1)), py.int(py.item(found$1, 2))]);
} /* end */);
const $new_game_10 = py.takes("spec options", function (spec$1, options$1) {
let chosen$1;
chosen$1 = $_chosen_36(options$1, $_TO_PLAY_35);
if (py.isinstance(spec$1, py.Mapping)) {
return py.call($Game_38, [$_board_37(spec$1)], {...Object.fromEntries(chosen$1.items())});
}
$_check_size_39(py.item($parse_spec_11(spec$1), 0));
return py.call($Game_38, [spec$1], {...Object.fromEntries(chosen$1.items())});
} /* end */);
const $parse_spec_11 = py.takes("spec kind outline", function (spec$1, kind$1 = "grid", outline$1 = null) {
let is_count$1, text$1, graph$1, found$1, shape$1, $1_0, $1_1;
is_count$1 = (py.bool($1_0 = py.isinstance(spec$1, py.Integral)) ? (py.le(py.abs(py.int(spec$1)), 9007199254740991)) : $1_0);
text$1 = ((py.bool(is_count$1) || py.isinstance(spec$1, py.str)) ? py.invoke(py.invoke(py.str(spec$1), "strip", ), "lower", ) : "");
graph$1 = $_no_graph_40(kind$1);
if (((graph$1 == null))) {
$one_of_7(kind$1, "shape", $KINDS_41);
} else {
if ((py.notIn("/", text$1))) {
text$1 = (py.format(graph$1.nodes) + "x1/" + py.format(text$1));
}
}
found$1 = $_SPEC_43.fullmatch($PRESETS_42.get(text$1, text$1));
if ((py.bool(graph$1) && !py.bool(found$1))) {
throw py.raised($InputError_33(("With a graph, give only the mines, as \"10\" or \"20%\", not " + py.format($brief_32(spec$1)) + ".")));
}
if (!py.bool(found$1)) {
throw py.raised($InputError_33(("Cannot read the size " + py.format($brief_32(spec$1)) + ". Write WIDTHxHEIGHT/MINES, as in 30x16/99 or 30x16/20%, or name a preset: " + py.format(py.invoke(", ", "join", $PRESETS_42)) + ".")));
}
shape$1 = $Shape_44.of(py.int(py.item(found$1, "width")), py.int(py.item(found$1, "height")), (py.bool($1_1 = graph$1) ? $1_1 : kind$1));
shape$1 = $with_outline_47(shape$1, $as_outline_46(outline$1));
if (py.bool(py.item(found$1, "mines"))) {
return py.tupled([shape$1, py.int(py.item(found$1, "mines"))]);
}
return py.tupled([shape$1, $mines_at_49($_fraction_48(py.item(found$1, "percent")), shape$1.cell_count)]);
} /* end */);
const $board_data_12 = py.takes("board outcome", function (board$1, outcome$1) {
let shape$1, facts$1, shown$1, $1_0;
shape$1 = $shape_of_24(board$1);
facts$1 = [$size_of_13(board$1), ...py.mul(["on paper"], board$1.paper), py.str(outcome$1)];
if (((board$1.seed != null))) {
py.invoke(facts$1, "append", py.add(("seed " + py.format(board$1.seed)), py.mul((", index " + py.format(py.getattr(board$1, "index"))), py.bool(py.getattr(board$1, "index")))));
}
shown$1 = py.call(py.zip, [py.invoke("", "join", board$1.rows), $numbers_in_play_50(board$1).tolist()], {strict: true});
return py.dict([["facts", facts$1], ["layout", py.invoke("", "join", py.gathered((made) => { for (const [face$2, at$2] of shown$1) made.push((((py.eq(at$2, -2)) && (py.ne(face$2, "~"))) ? "S" : face$2)); }))], ["mines", (py.bool(board$1.tells_total) ? board$1.mines : null)], ["start", (py.bool(py.getattr(board$1, "start")) ? shape$1.number(py.getattr(board$1, "start")) : null)], ["givens", $_numbers_51((py.bool($1_0 = py.getattr(board$1, "given")) ? $1_0 : py.tupled([])), shape$1)], ["paper", board$1.paper], ["noGuess", ((outcome$1 === "no-guess"))]]);
} /* end */);
const $size_of_13 = function (value$1) {
let shape$1, size$1, total$1, mines$1;
shape$1 = $shape_of_24(value$1);
size$1 = (py.bool(shape$1.is_grid) ? py.str(shape$1) : (py.format(shape$1) + " " + py.format(shape$1.kind)));
if (py.bool(shape$1.graph)) {
size$1 = ("Graph of " + py.format($counted_52(shape$1.size, "cell")));
}
total$1 = ((py.isinstance(value$1, $Board_17) && !py.bool(value$1.tells_total)) ? null : value$1.mines);
mines$1 = (((total$1 == null)) ? "total not told" : $counted_52(total$1, "mine"));
return (py.format(size$1) + ", " + py.format(mines$1));
};
const $geometry_of_rows_14 = py.takes("shape cells", function (shape$1, cells$1) {
let rows$1, columns$1, form$1, x$1, y$1, middles$1;
[rows$1, columns$1] = py.unpack(np.divmod(cells$1, shape$1.width), 2);
if ((py.ge(py.max(py.sub(py.item(rows$1, (-1)), py.item(rows$1, 0)), py.sub(py.item(columns$1, (-1)), py.item(columns$1, 0))), 500))) {
throw py.raised($InputError_33(("A picture holds at most " + py.format(500) + " rows and " + py.format(500) + " columns, and this board is " + py.format(shape$1.width) + "x" + py.format(shape$1.height) + ". Use the text format.")));
}
form$1 = $form_of_53(shape$1);
[x$1, y$1] = py.unpack(py.tupled([py.mul(py.sub(columns$1, py.item(columns$1, 0)), 32), py.mul(py.sub(rows$1, py.item(rows$1, 0)), 32)]), 2);
middles$1 = py.add(x$1, py.floordiv(32, 2));
if (((form$1 === "hexagon"))) {
[x$1, y$1] = py.unpack(py.tupled([py.add(x$1, py.mul(py.mod(rows$1, 2), py.floordiv(32, 2))), py.mul(py.sub(rows$1, py.item(rows$1, 0)), 27)]), 2);
middles$1 = py.inPlace(py.add, middles$1, py.floordiv(py.mul(py.mod(py.item(rows$1, 0), 2), 32), 2));
}
return $Geometry_55(form$1, np.stack([x$1, y$1]).T, py.add(py.int(x$1.max()), 32), py.add(py.int(y$1.max()), $height_of_54(form$1)), py.dict(py.call(py.zip, [columns$1.tolist(), middles$1.tolist()], {strict: true})), py.dict(py.call(py.zip, [rows$1.tolist(), py.add(y$1, py.floordiv($height_of_54(form$1), 2)).tolist()], {strict: true})), []);
} /* end */);
const $shape_data_15 = py.takes("shape geometry", function (shape$1, geometry$1) {
let offsets$1, which$1, x$1, y$1, heights$1;
offsets$1 = py.dict([]);
which$1 = py.gathered((made) => { for (const cell$2 of py.range(shape$1.size)) made.push(offsets$1.setdefault(py.tuple(py.gathered((made) => { for (const other$3 of shape$1.around(cell$2)) made.push(py.sub(other$3, cell$2)); })), py.len(offsets$1))); });
[x$1, y$1] = py.unpack(geometry$1.corners.T.tolist(), 2);
heights$1 = (py.bool(geometry$1.rows) ? y$1 : py.gathered((made) => { for (const down$2 of y$1) made.push(py.floordiv(down$2, 64)); }));
return py.dict([["kind", shape$1.kind], ["rule", $rule_of_56(shape$1)], ["width", shape$1.width], ["offsets", py.list(offsets$1)], ["which", which$1], ["form", geometry$1.form], ["corners", $corners_of_57(geometry$1.form)], ["across", geometry$1.width], ["down", geometry$1.height], ["x", x$1], ["y", y$1], ["lines", $_reading_order_58(shape$1, x$1, heights$1)], ["columns", py.list(py.getattr(geometry$1, "columns").values())], ["rows", py.list(geometry$1.rows.values())]]);
} /* end */);
const $_rows_16 = py.takes("faces width", function (faces$1, width$1) {
return py.tuple(py.gathered((made) => { for (const at$2 of py.range(0, py.len(faces$1), width$1)) made.push(py.item(faces$1, py.slice(at$2, py.add(at$2, width$1), null))); }));
} /* end */);
const $Drawable_18 = py.defineClass("Drawable", []);
const $Board_17 = py.defineClass("Board", [$Drawable_18], {names: "_shape _packed start _origin given paper tells_total", defaults: {_origin: () => null, given: () => null, paper: () => false, tells_total: () => true}, compared: "_shape _packed start given paper tells_total"});
const $explain_19 = py.takes("board start timeout", function (board$1, start$1 = null, timeout$1 = 60.0) {
let seconds$1, deadline$1, play$1, steps$1, layouts$1;
seconds$1 = $check_timeout_59(timeout$1);
deadline$1 = $Deadline_22(seconds$1);
board$1 = $with_start_60(board$1, start$1, seconds$1);
play$1 = $Walkthrough_30(board$1, deadline$1);
steps$1 = py.tuple(py.gathered((made) => { for (const proof$2 of play$1) made.push($step_of_61(proof$2, play$1.knowledge, play$1.timeline, play$1.steps)); }));
if (py.bool(play$1.finished)) {
return $Explanation_62(board$1, "no-guess", steps$1, py.tupled([]), play$1.timeline);
}
layouts$1 = py.tuple(py.map(py.tuple, py.map(py.sorted, $_never_called_63(play$1.knowledge, py.getattr(play$1, "layout"), deadline$1))));
return $Explanation_62(board$1, "needs-guess", steps$1, layouts$1, play$1.timeline);
} /* end */);
const $proof_data_20 = function (proof$1) {
return py.dict([["steps", py.gathered((made) => { for (const step$2 of proof$1) made.push($step_data_27(step$2, $shape_of_24(proof$1.board))); })], ["conclusion", proof$1.conclusion], ["layouts", $look_alikes_of_64(proof$1)]]);
};
const $_position_21 = function (seen$1) {
return $Position_65($_rows_16(py.item(seen$1, "faces"), py.item(seen$1, "width")), py.item(seen$1, "mines"), py.item(seen$1, "kind"));
};
const $Deadline_22 = py.defineClass("Deadline", []);
const $_analysis_23 = py.takes("position deadline trust_flags", function (position$1, deadline$1, trust_flags$1 = false) {
let last$1, trusts_flags$1, made$1;
for ([last$1, trusts_flags$1] of $_last_analysis_66) {
if ((((py.getattr(last$1, "position") === position$1)) && (py.eq(trusts_flags$1, trust_flags$1)))) {
return last$1;
}
}
made$1 = $Analysis_67(position$1, deadline$1, trust_flags$1);
py.invoke($_last_analysis_66, "clear", );
py.invoke($_last_analysis_66, "append", py.tupled([made$1, trust_flags$1]));
return made$1;
} /* end */);
const $shape_of_24 = function (value$1) {
return value$1._shape;
};
const $_easiest_on_paper_25 = function (analysis$1) {
let knowledge$1, timeline$1, proof$1;
knowledge$1 = py.invoke(py.getattr(analysis$1, "start"), "copy", );
timeline$1 = $timeline_of_68(py.getattr(analysis$1, "position"), knowledge$1);
timeline$1.is_paper = true;
proof$1 = $ProofFinder_69(knowledge$1, py.getattr(analysis$1, "layout"), analysis$1.deadline).easiest();
return (py.bool(proof$1) ? $step_of_61($with_whole_pattern_70(proof$1, knowledge$1), knowledge$1, timeline$1, 0) : null);
};
const $_towards_a_safe_cell_26 = py.takes("analysis shape", function (analysis$1, shape$1) {
let right_flags$1, with_flags$1, flag$1, steps$1, flags$1;
right_flags$1 = analysis$1.right_flags();
with_flags$1 = py.copy(analysis$1);
with_flags$1.start = py.invoke(py.getattr(analysis$1, "start"), "copy", );
for (flag$1 of right_flags$1) {
py.call(py.getattr(py.getattr(with_flags$1, "start"), "decide"), [flag$1], {is_mine: true});
}
if (!py.bool((steps$1 = $HintSearch_71(with_flags$1).easiest()))) {
return null;
}
flags$1 = py.frozenset(py.map(py.getattr(shape$1, "number"), py.getattr(analysis$1, "position").flags));
py.item(steps$1, 0)._timeline.unproved_flags = py.sub(flags$1, py.set(right_flags$1));
return py.item(steps$1, 0);
} /* end */);
const $step_data_27 = py.takes("step shape", function (step$1, shape$1) {
return py.dict([["clues", $_numbers_51(step$1.clues, shape$1)], ["total", step$1.uses_total], ["safe", $_numbers_51(step$1.safe_cells, shape$1)], ["mines", $_numbers_51(step$1.mine_cells, shape$1)], ["pattern", step$1.pattern], ["parts", py.gathered((made) => { for (const place$2 of py.range(py.len(step$1.parts))) made.push($_part_data_72(step$1.parts, place$2, shape$1)); })]]);
} /* end */);
const $Hint_28 = py.defineClass("Hint", [$Drawable_18], {names: "position steps wrong_flags flags_would_help _mines _timeout", defaults: {flags_would_help: () => false, _mines: () => null, _timeout: () => 60.0}, compared: "position steps wrong_flags"});
const $chances_in_29 = py.takes("position deadline trust_flags", function (position$1, deadline$1, trust_flags$1 = false) {
let count$1, chances$1, $1_0;
if (((position$1.mines == null))) {
throw py.raised($InputError_33("Chances depend on the mine total, which the position does not state. Give it as \"mines\", or ask for a hint, which needs only the clues."));
}
count$1 = (py.bool(trust_flags$1) ? $_count_beside_flags_73 : $_count_74);
if ((((chances$1 = count$1(position$1, position$1.mines, deadline$1)) == null))) {
($1_0 = py.suppress($GaveUpError_75)).enter?.();
try {
$_analysis_23(position$1, deadline$1, trust_flags$1);
} catch (caught) { if (!$1_0.suppresses?.(caught)) throw caught; } finally { $1_0.exit?.(); }
throw py.raised($ClashError_76("No layout fits the position. Check the mine total and the numbers."));
}
return $Probabilities_77(position$1, chances$1.reshape(position$1.height, (-1)), trust_flags$1);
} /* end */);
const $Walkthrough_30 = py.defineClass("Walkthrough", []);
const $_REHEARSED_STEPS_31 = py.tupled([0, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55]);
const $brief_32 = function (value$1) {
let text$1;
try {
text$1 = py.repr(value$1);
} catch (caught) {
if (py.isinstance(caught, py.ValueError)) {
return "a value too large to print";
} else throw caught;
}
return ((py.le(py.len(text$1), 60)) ? text$1 : (py.format(py.item(text$1, py.slice(null, 57, null))) + "..."));
};
const $InputError_33 = py.defineClass("InputError", [$NoGuessError_5, py.ValueError]);
const $whole_number_34 = py.takes("value name least most", function (value$1, name$1, least$1 = 0, most$1 = null) {
let number$1, allowed$1;
try {
number$1 = (py.isinstance(value$1, py.bool) ? null : py.index(value$1));
} catch (caught) {
if (py.isinstance(caught, py.TypeError)) {
number$1 = null;
} else throw caught;
}
if ((((number$1 == null)) || (py.lt(number$1, least$1)) || (((most$1 != null)) && (py.gt(number$1, most$1))))) {
allowed$1 = (((most$1 == null)) ? ("of " + py.format(least$1) + " or more") : ("from " + py.format(least$1) + " to " + py.format(most$1)));
throw py.raised($InputError_33(("The " + py.format(name$1) + " must be a whole number " + py.format(allowed$1) + ", not " + py.format($brief_32(value$1)) + ".")));
}
return number$1;
} /* end */);
const $_TO_PLAY_35 = py.dict([["start", null], ["first_click", "opening"], ["method", "auto"], ["shape", "grid"], ["outline", null], ["difficulty", null], ["bbbv", null], ["score", null], ["pattern", null], ["no_total", false], ["every_opening", false], ["puzzle", null], ["proposals", null], ["seed", null], ["index", 0], ["timeout", 60.0], ["no_guess", true]]);
const $_chosen_36 = py.takes("options defaults", function (options$1, defaults$1) {
let name$1, value$1;
if (((options$1 == null))) {
return defaults$1;
}
if (!py.isinstance(options$1, py.dict)) {
throw py.raised($InputError_33(("The options must be an object, not " + py.format($brief_32(options$1)) + ".")));
}
for ([name$1, value$1] of options$1.items()) {
$one_of_7(name$1, "option", defaults$1);
if ((py.isinstance(py.item(defaults$1, name$1), py.bool) && !py.isinstance(value$1, py.bool))) {
throw py.raised($InputError_33((py.format(name$1) + " must be true or false, not " + py.format($brief_32(value$1)) + ".")));
}
}
return py.or(defaults$1, options$1);
} /* end */);
const $_board_37 = function (record$1) {
let content$1, board$1;
content$1 = $_content_78(record$1, "{ rows: [\"*..\"], start: [0, 2] }");
board$1 = (py.isinstance(content$1, $Board_17) ? content$1 : content$1.board);
if (!py.isinstance(board$1, $Board_17)) {
throw py.raised($InputError_33("Expected a board, with its mines in \"rows\", but this is a position."));
}
return board$1;
};
const $Game_38 = py.defineClass("Game", []);
const $_check_size_39 = py.takes("shape", function (shape$1) {
if ((py.gt(py.max(shape$1.width, shape$1.height), 64))) {
throw py.raised($InputError_33((py.format(shape$1) + " is too large: the limit here is " + py.format(64) + "x" + py.format(64) + ". noguess for Python makes larger boards.")));
}
} /* end */);
const $_no_graph_40 = py.takes("shape", function (shape$1) {
return null;
} /* end */);
const $KINDS_41 = py.tupled(["grid", "torus", "hex", "knight"]);
const $PRESETS_42 = py.dict([["beginner", "9x9/10"], ["intermediate", "16x16/40"], ["expert", "30x16/99"], ["evil", "30x20/130"]]);
const $_SPEC_43 = py.compile("(?P<width>\\d{1,18}) ?[x\u00d7] ?(?P<height>\\d{1,18}) ?/ ?(?:(?P<mines>\\d{1,18})|(?P<percent>\\d{1,18}(?:\\.\\d{1,18})?) ?%)");
const $holes_45 = Uint8Array.from([]);
const $Shape_44 = py.defineClass("Shape", [], {names: "width height kind graph holes", defaults: {kind: () => "grid", graph: () => null, holes: () => $holes_45}, compared: "width height kind graph holes"});
const $as_outline_46 = py.takes("outline", function (outline$1) {
let values$1;
if (((outline$1 == null))) {
return null;
}
values$1 = $as_array_79(outline$1);
if (((py.ne(values$1.ndim, 2)) || (py.notIn(values$1.dtype.kind, "biu")) || !py.bool(np.isin(values$1, py.tupled([0, 1])).all()))) {
throw py.raised($InputError_33(("The outline must be a list of rows that are true for a cell and false for a hole, not " + py.format($brief_32(outline$1)) + ".")));
}
return values$1.astype(np.bool_);
} /* end */);
const $with_outline_47 = py.takes("shape outline", function (shape$1, outline$1) {
let height$1, width$1;
if (((outline$1 == null))) {
return shape$1;
}
if ((py.ne(outline$1.shape, py.tupled([shape$1.height, shape$1.width])))) {
[height$1, width$1] = py.unpack(outline$1.shape, 2);
throw py.raised($InputError_33(("The outline is " + py.format(width$1) + "x" + py.format(height$1) + ", but the board is " + py.format(shape$1) + ".")));
}
return shape$1.with_holes(py.invert(outline$1));
} /* end */);
const $_fraction_48 = function (decimal$1) {
let whole$1, _$1, places$1;
[whole$1, _$1, places$1] = py.unpack(py.invoke(decimal$1, "partition", "."), 3);
return $_Ratio_80(py.int(py.add(whole$1, places$1)), py.int(py.add("1", py.mul("0", py.len(places$1)))));
};
const $mines_at_49 = py.takes("percent cells", function (percent$1, cells$1) {
return py.floordiv(py.add(py.mul(cells$1, py.getattr(percent$1, "numerator")), py.mul(50, py.getattr(percent$1, "denominator"))), py.mul(100, py.getattr(percent$1, "denominator")));
} /* end */);
const $numbers_in_play_50 = py.takes("board", function (board$1) {
let numbers$1, is_blank$1;
numbers$1 = board$1.numbers.ravel();
if (py.bool(board$1.paper)) {
is_blank$1 = (py.ge(numbers$1, 0));
py.setItem(false, is_blank$1, $givens_of_81(board$1));
py.setItem(-2, numbers$1, is_blank$1);
}
return numbers$1;
} /* end */);
const $_numbers_51 = py.takes("cells shape", function (cells$1, shape$1) {
return py.sorted(py.map(py.getattr(shape$1, "number"), cells$1));
} /* end */);
const $counted_52 = py.takes("count noun", function (count$1, noun$1) {
return py.call($counted_82, [count$1, noun$1], {separator: ","});
} /* end */);
const $form_of_53 = py.takes("shape", function (shape$1) {
return py.dict([["hex", "hexagon"], ["graph", "round"]]).get(shape$1.kind, "square");
} /* end */);
const $height_of_54 = function (form$1) {
return (((form$1 === "hexagon")) ? 36 : 32);
};
const $Geometry_55 = py.defineClass("Geometry", [], {names: "form corners width height columns rows backdrop", defaults: {}, compared: ""});
const $rule_of_56 = py.takes("shape", function (shape$1) {
return $_RULES_83.get(shape$1.kind, "");
} /* end */);
const $corners_of_57 = function (form$1) {
if (((form$1 === "hexagon"))) {
return py.tuple(py.gathered((made) => { for (const [x$2, y$2] of $_HEXAGON_84) made.push(py.tupled([py.add(x$2, 16.0), py.add(y$2, py.floordiv($height_of_54(form$1), 2))])); }));
}
return py.tupled([py.tupled([0, 0]), py.tupled([32, 0]), py.tupled([32, 32]), py.tupled([0, 32])]);
};
const $_reading_order_58 = py.takes("shape x heights", function (shape$1, x$1, heights$1) {
let lines$1, cell$1, is_hole$1;
lines$1 = py.dict([]);
for ([cell$1, is_hole$1] of py.enumerate(shape$1.is_hole.tolist())) {
if (!py.bool(is_hole$1)) {
py.invoke(lines$1.setdefault(py.item(heights$1, cell$1), []), "append", cell$1);
}
}
return py.gathered((made) => { for (const height$2 of py.sorted(lines$1)) made.push(py.call(py.sorted, [py.item(lines$1, height$2)], {key: (function (cell$3) {
return py.item(x$1, cell$3);
})})); });
} /* end */);
const $check_timeout_59 = py.takes("timeout", function (timeout$1) {
let seconds$1;
if (((timeout$1 == null))) {
return Infinity;
}
try {
seconds$1 = (py.isinstance(timeout$1, py.Real) ? py.float(timeout$1) : NaN);
} catch (caught) {
if (py.isinstance(caught, py.OverflowError)) {
seconds$1 = NaN;
} else throw caught;
}
if ((py.isinstance(timeout$1, py.bool) || !(py.gt(seconds$1, 0)))) {
throw py.raised($InputError_33(("The timeout must be a number of seconds above 0, not " + py.format($brief_32(timeout$1)) + ".")));
}
return seconds$1;
} /* end */);
const $with_start_60 = py.takes("board start seconds", function (board$1, start$1, seconds$1) {
if (py.bool($is_any_85(start$1))) {
return $verified_86(board$1, start$1, seconds$1).board;
}
return $started_88($check_board_87(board$1), start$1);
} /* end */);
const $step_of_61 = function (proof$1, knowledge$1, timeline$1, place$1) {
let cell$1, pattern$1;
[cell$1, pattern$1] = py.unpack(py.tupled([py.getattr(knowledge$1.shape, "cell"), $pattern_of_89(proof$1, knowledge$1)]), 2);
return $Step_90(py.tuple(py.map(cell$1, (py.bool(pattern$1) ? py.sorted(pattern$1.clues) : proof$1.clues))), proof$1.uses_total, py.frozenset(py.map(cell$1, proof$1.safe)), py.frozenset(py.map(cell$1, proof$1.mines)), (py.bool(pattern$1) ? pattern$1.name : null), timeline$1, place$1);
};
const $Explanation_62 = py.defineClass("Explanation", [$Drawable_18], {names: "board outcome steps _look_alikes _timeline", defaults: {}, compared: "board outcome steps _look_alikes"});
const $_never_called_63 = function (first$1, ...others$1) {
throw py.raised(py.RuntimeError("noguess has a bug: it called what its JavaScript leaves out."));
};
const $look_alikes_of_64 = function (explanation$1) {
return explanation$1._look_alikes;
};
const $Position_65 = py.defineClass("Position", [$Drawable_18], {names: "rows mines shape", defaults: {mines: () => null, shape: () => "grid"}, compared: "rows mines shape"});
const $_last_analysis_66 = [];
const $Analysis_67 = py.defineClass("Analysis", []);
const $timeline_of_68 = function (position$1, knowledge$1) {
let numbers$1, timeline$1;
numbers$1 = position$1.numbers;
timeline$1 = $Timeline_91($shape_of_24(position$1), position$1.mines, numbers$1);
timeline$1.record([...np.flatnonzero((py.ne(numbers$1, -1))).tolist(), ...knowledge$1.found], 0);
return timeline$1;
};
const $ProofFinder_69 = py.defineClass("ProofFinder", []);
const $with_whole_pattern_70 = function (proof$1, knowledge$1) {
let pattern$1, safe$1, mines$1, clue$1, cells$1, needs$1;
pattern$1 = $pattern_of_89(proof$1, knowledge$1);
if ((((pattern$1 == null)) || (py.eq(py.len(pattern$1.clues), 2)))) {
return proof$1;
}
[safe$1, mines$1] = py.unpack(py.tupled([proof$1.safe, proof$1.mines]), 2);
for (clue$1 of py.reversed(pattern$1.clues)) {
[cells$1, needs$1] = py.unpack(py.item(knowledge$1, clue$1).given(mines$1, safe$1), 2);
[safe$1, mines$1] = py.unpack((py.bool(needs$1) ? py.tupled([safe$1, py.or(mines$1, cells$1)]) : py.tupled([py.or(safe$1, cells$1), mines$1])), 2);
}
return $Proof_92(proof$1.constraints, safe$1, mines$1);
};
const $HintSearch_71 = py.defineClass("HintSearch", []);
const $_part_data_72 = py.takes("parts place shape", function (parts$1, place$1, shape$1) {
let part$1, diagram$1, mines$1, drawn$1;
part$1 = py.item(parts$1, place$1);
if ((py.eq(py.len(parts$1), 1))) {
return py.dict([["text", py.getattr(part$1, "text")]]);
}
diagram$1 = $diagram_of_93(parts$1, place$1);
mines$1 = py.set(py.gathered((made) => { for (const [cell$2, is_mine$2] of diagram$1.is_mine.items()) if (py.bool(is_mine$2)) made.push(cell$2); }));
drawn$1 = py.dict([["title", py.getattr(diagram$1, "title")], ["clues", $_numbers_51(part$1.clues, shape$1)], ["cells", $_numbers_51(py.getattr(part$1, "cells"), shape$1)], ["safe", $_numbers_51(py.sub(py.set(diagram$1.is_mine), mines$1), shape$1)], ["mines", $_numbers_51(mines$1, shape$1)], ["supposed", $_numbers_51(diagram$1.supposed, shape$1)], ["groups", py.dict(py.gathered((made) => { for (const [letter$2, cells$2] of diagram$1.groups.items()) made.push([letter$2, $_numbers_51(cells$2, shape$1)]); }))]]);
return py.dict([["text", py.getattr(part$1, "text")], ["group", part$1.group], ["diagram", drawn$1]]);
} /* end */);
const $_count_beside_flags_73 = py.takes("position mines deadline", function (position$1, mines$1, deadline$1) {
let shape$1, shown$1, flagged$1, is_clue$1, chances$1;
[shape$1, shown$1, flagged$1] = py.unpack(py.tupled([$shape_of_24(position$1), position$1.numbers, (py.eq($codes_of_94(position$1), py.ord("F")))]), 3);
[is_clue$1, mines$1] = py.unpack(py.tupled([(py.ge(shown$1, 0)), py.sub(mines$1, py.int(flagged$1.sum()))]), 2);
py.setItem(py.inPlace(py.sub, py.item(shown$1, is_clue$1), py.item(shape$1.count_around(flagged$1).view(np.int8), is_clue$1)), shown$1, is_clue$1);
if (((py.lt(mines$1, 0)) || py.bool((py.lt(py.item(shown$1, is_clue$1), 0)).any()))) {
return null;
}
py.setItem(-2, shown$1, flagged$1);
if ((((chances$1 = $count_chances_95(shape$1, shown$1.ravel(), mines$1, deadline$1)) != null))) {
py.setItem(1, chances$1, flagged$1.ravel());
}
return chances$1;
} /* end */);
const $_count_74 = py.takes("position mines deadline", function (position$1, mines$1, deadline$1) {
return $count_chances_95($shape_of_24(position$1), position$1.numbers.ravel(), mines$1, deadline$1);
} /* end */);
const $GaveUpError_75 = py.defineClass("GaveUpError", [$NoGuessError_5]);
const $ClashError_76 = py.defineClass("ClashError", [$InputError_33]);
const $Probabilities_77 = py.defineClass("Probabilities", [$Drawable_18], {names: "position array _trusts_flags", defaults: {_trusts_flags: () => false}, compared: "position _trusts_flags"});
const $_content_78 = function (record$1, example$1) {
let content$1;
if (!py.isinstance(record$1, py.Mapping)) {
throw py.raised($InputError_33(("Expected a record, as in " + py.format(example$1) + ", not " + py.format($brief_32(record$1)) + ".")));
}
content$1 = $content_of_96(py.dict([["version", 2], ...record$1.items()]));
$_check_size_39($shape_of_24((py.isinstance(content$1, $Board_17) ? content$1 : py.getattr(content$1, "position"))));
return content$1;
};
const $as_array_79 = function (array$1) {
try {
return np.asarray(array$1);
} catch (caught) {
if (py.isinstance(caught, py.ValueError)) {
throw py.raised($InputError_33("The rows are ragged: each must have the same number of cells."));
} else throw caught;
}
};
const $_Ratio_80 = py.defineClass("_Ratio", [], {names: "numerator denominator", defaults: {}, isTuple: true});
const $givens_of_81 = py.takes("board", function (board$1) {
let cells$1, $1_0;
cells$1 = (py.bool(py.getattr(board$1, "start")) ? [py.getattr(board$1, "start")] : (py.bool($1_0 = py.getattr(board$1, "given")) ? $1_0 : py.tupled([])));
return py.list(py.map(py.getattr($shape_of_24(board$1), "number"), cells$1));
} /* end */);
const $counted_82 = py.takes("count noun separator", function (count$1, noun$1, separator$1 = "") {
return (py.format(count$1, (py.format(separator$1))) + " " + py.format(noun$1) + py.format(((py.eq(count$1, 1)) ? "" : "s")));
} /* end */);
const $_RULES_83 = py.dict([["torus", "The edges wrap around."], ["knight", "A number counts the mines a knight's move away."], ["graph", "A number counts the mines joined to it by a line."]]);
const $_HEXAGON_84 = py.tupled([py.tupled([-16, 9]), py.tupled([-16, -9]), py.tupled([0, -18]), py.tupled([16, -9]), py.tupled([16, 9]), py.tupled([0, 18])]);
const $is_any_85 = py.takes("start", function (start$1) {
let $1_0;
return (py.bool($1_0 = py.isinstance(start$1, py.str)) ? (py.eq(start$1, "any")) : $1_0);
} /* end */);
const $verified_86 = py.takes("board start seconds", function (board$1, start$1, seconds$1) {
let verdict$1;
if (py.bool($is_any_85(start$1))) {
verdict$1 = py.call($verify_any_start_97, [$check_board_87(board$1), "fast", $Deadline_22(seconds$1)], {finds_all: false});
} else {
verdict$1 = py.call($verify_98, [board$1, start$1], {timeout: seconds$1});
}
if (((verdict$1.outcome === "gave-up"))) {
throw py.raised($GaveUpError_75(("Gave up after " + py.format(seconds$1, ("g")) + " s.")));
}
return verdict$1;
} /* end */);
const $check_board_87 = py.takes("board", function (board$1) {
if (!py.isinstance(board$1, $Board_17)) {
throw py.raised($InputError_33(("Expected a Board, not " + py.format($brief_32(board$1)) + ". Board.from_array and Board.from_rows make one.")));
}
return board$1;
} /* end */);
const $started_88 = py.takes("board start", function (board$1, start$1) {
if (((start$1 != null))) {
board$1 = board$1.with_start(start$1);
}
if ((((py.getattr(board$1, "start") == null)) && ((py.getattr(board$1, "given") == null)))) {
throw py.raised($NoStartError_99("The board has no start of its own. Pass start: [row, column], or start: \"any\" to find every start that works."));
}
return board$1;
} /* end */);
const $pattern_of_89 = function (proof$1, knowledge$1) {
let shape$1, says$1, first$1, second$1, way$1, line$1, rest$1, needs$1, reduced$1;
[shape$1, says$1] = py.unpack(py.tupled([knowledge$1.shape, knowledge$1.clues]), 2);
if (((py.ne(py.len(proof$1.constraints), 2)) || py.bool(proof$1.uses_total) || (py.notIn(shape$1.kind, $_SQUARE_KINDS_100)))) {
return null;
}
[first$1, second$1] = py.unpack(py.call(py.sorted, [proof$1.clues], {key: (function (clue$2) {
return py.item(says$1, clue$2).mines;
})}), 2);
way$1 = py.next((function* () { for (const way$2 of $_SIDES_101) if ((py.eq($_moved_102(shape$1, first$1, way$2), second$1))) yield way$2; })(), null);
if ((((way$1 == null)) || (py.ne(py.item(says$1, first$1).mines, 1)) || (py.gt(py.item(says$1, second$1).mines, 2)))) {
return null;
}
line$1 = [first$1, second$1];
if ((py.eq(py.item(says$1, second$1).mines, 2))) {
rest$1 = $_rest_of_line_103(knowledge$1, second$1, way$1);
line$1 = py.inPlace(py.add, line$1, ((py.isIn(first$1, rest$1)) ? [] : rest$1));
}
needs$1 = py.invoke("-", "join", py.gathered((made) => { for (const clue$2 of line$1) made.push(py.str(py.item(says$1, clue$2).mines)); }));
reduced$1 = py.any((function* () { for (const clue$2 of line$1) yield (py.ne(py.item(knowledge$1.shown, clue$2), py.item(says$1, clue$2).mines)); })());
return $Pattern_104(py.tuple(line$1), needs$1, reduced$1);
};
const $Step_90 = py.defineClass("Step", [$Drawable_18], {names: "clues uses_total safe_cells mine_cells pattern _timeline _place", defaults: {}, compared: "clues uses_total safe_cells mine_cells pattern"});
const $Timeline_91 = py.defineClass("Timeline", []);
const $Proof_92 = py.defineClass("Proof", [], {names: "constraints safe mines", defaults: {}, isTuple: true});
const $diagram_of_93 = function (parts$1, place$1) {
let part$1, premises$1, inside$1, case$1, is_mine$1, supposed$1, each$1, holds$1, groups$1, ifs$1, title$1, $1_0;
part$1 = py.item(parts$1, place$1);
premises$1 = py.gathered((made) => { for (const at$2 of part$1.rests_on) made.push(py.item(parts$1, at$2)); });
inside$1 = ((py.bool(part$1.clues) || py.bool(part$1.uses_total)) ? [part$1, ...premises$1] : [part$1]);
case$1 = py.call(py.max, [py.gathered((made) => { for (const each$2 of inside$1) made.push(each$2.supposing); })], {key: py.len});
is_mine$1 = py.dict([]);
supposed$1 = py.set();
for (each$1 of py.item(parts$1, py.slice(null, py.add(place$1, (py.eq(case$1, part$1.supposing))), null))) {
holds$1 = (py.eq(each$1.supposing, py.item(case$1, py.slice(null, py.len(each$1.supposing), null))));
if ((py.bool(holds$1) && ((py.eq(py.getattr(each$1, "at_most"), 0)) || (py.eq(each$1.at_least, py.len(py.getattr(each$1, "cells"))))))) {
is_mine$1 = py.inPlace(py.or, is_mine$1, py.dict.fromkeys(py.getattr(each$1, "cells"), (py.gt(py.getattr(each$1, "at_most"), 0))));
supposed$1.update((py.bool(each$1.supposing) ? py.getattr(each$1, "cells") : py.tupled([])));
}
}
groups$1 = py.dict(py.gathered((made) => { for (const each$2 of premises$1) if (py.bool(each$2.group)) made.push([each$2.group, py.getattr(each$2, "cells")]); }));
if (((py.eq(case$1, part$1.supposing)) && !py.bool(py.any((function* () { for (const cells$2 of groups$1.values()) yield (py.le(cells$2, py.getattr(part$1, "cells"))); })())))) {
py.setItem(py.getattr(part$1, "cells"), groups$1, (py.bool($1_0 = part$1.group) ? $1_0 : ""));
} else {
if (py.bool(part$1.group)) {
groups$1 = py.dict([[part$1.group, py.getattr(part$1, "cells")]]);
}
}
ifs$1 = py.gathered((made) => { for (const [[row$2, column$2], mine$2] of case$1) made.push(("(" + py.format(row$2) + "," + py.format(column$2) + ") is " + py.format((py.bool(mine$2) ? "a mine" : "safe")))); });
title$1 = py.add(("Part " + py.format(py.add(place$1, 1))), py.mul((", if " + py.format(py.invoke(" and ", "join", ifs$1))), py.bool(case$1)));
return $Diagram_105(title$1, is_mine$1, supposed$1, groups$1);
};
const $codes_of_94 = function (position$1) {
let codes$1;
codes$1 = np.frombuffer(py.invoke(py.invoke("", "join", position$1.rows), "encode", ), np.uint8);
return codes$1.reshape(position$1.height, position$1.width);
};
const $count_chances_95 = py.takes("shape shown mines deadline frugal", function (shape$1, shown$1, mines$1, deadline$1, frugal$1 = false) {
let kept$1;
kept$1 = py.partial($_engine_for_106, $_quick_space_for_108, shape$1);
return $_count_109(shape$1.neighbours, kept$1, shown$1, mines$1, deadline$1, frugal$1);
} /* end */);
const $content_of_96 = function (record$1) {
let version$1, key$1, kind$1, wanted$1, total$1, view$1;
record$1 = py.dict(py.gathered((made) => { for (const [key$2, value$2] of record$1.items()) if (((value$2 != null))) made.push([key$2, $_whole_110(value$2)]); }));
version$1 = $whole_number_34(record$1.get("version", 1), "record's version", 1);
if ((py.gt(version$1, 2))) {
throw py.raised($InputError_33(("The record is of version " + py.format(py.item(record$1, "version")) + ", and this release reads up to " + py.format(2) + ". Upgrade noguess.")));
}
for ([key$1, kind$1] of $PUZZLE_KEYS_111.items()) {
if (((py.isIn(key$1, record$1)) && !py.isinstance(py.item(record$1, key$1), kind$1))) {
if (((py.gt(version$1, 1)) || py.isinstance(record$1.get("given"), py.list))) {
wanted$1 = (((kind$1 === py.list)) ? "a list of cells" : "true or false");
throw py.raised($InputError_33(("\"" + py.format(key$1) + "\" must be " + py.format(wanted$1) + ", not " + py.format($brief_32(py.item(record$1, key$1))) + ".")));
}
record$1.pop(key$1);
}
}
if ((py.notIn("view", record$1))) {
return $_board_112(record$1);
}
total$1 = (((record$1.get("tells_total") === false)) ? null : record$1.get("mines"));
view$1 = $View_114.of(py.item(record$1, "view"), total$1, $_shape_113(record$1, "view"));
py.call($_check_115, [record$1, "view"], {width: py.getattr(view$1, "position").width, height: py.getattr(view$1, "position").height});
return ((py.isIn("rows", record$1)) ? py.call(py.getattr(view$1, "_replace"), [], {board: $_board_112(record$1)}) : view$1);
};
const $verify_any_start_97 = py.takes("board engine deadline finds_all", function (board$1, engine$1, deadline$1, finds_all$1 = true) {
let search$1, shape$1, outcome$1, starts$1, undecided$1;
if (py.bool(board$1.paper)) {
throw py.raised($InputError_33("On paper the givens are all the clues, so there is no start to choose."));
}
[search$1, shape$1] = py.unpack(py.tupled([$_StartSearch_116(board$1, engine$1, deadline$1), $shape_of_24(board$1)]), 2);
try {
search$1.find_best();
if (py.bool(finds_all$1)) {
search$1.find_others();
}
outcome$1 = (py.bool(py.item(search$1.works, search$1.best)) ? "no-guess" : "needs-guess");
} catch (caught) {
if (py.isinstance(caught, $GaveUpError_75)) {
outcome$1 = "gave-up";
} else throw caught;
}
starts$1 = (py.bool(finds_all$1) ? py.tuple(shape$1.cells(np.flatnonzero(search$1.works))) : null);
undecided$1 = py.invert(shape$1.is_hole);
py.setItem(false, undecided$1, search$1.best_decided);
return $Verdict_117(board$1.with_start(shape$1.cell(search$1.best)), outcome$1, starts$1, undecided$1);
} /* end */);
const $verify_98 = py.takes("board start engine timeout", function (board$1, start$1 = null, engine$1 = "fast", timeout$1 = 60.0) {
let seconds$1, outcome$1, undecided$1;
seconds$1 = $check_timeout_59(timeout$1);
$check_board_87(board$1);
$one_of_7(engine$1, "engine", $ENGINES_118);
if (py.bool($is_any_85(start$1))) {
return $verify_any_start_97(board$1, engine$1, $Deadline_22(seconds$1));
}
board$1 = $started_88(board$1, start$1);
[outcome$1, undecided$1] = py.unpack($player_of_119(board$1, engine$1)($givens_of_81(board$1), $Deadline_22(seconds$1)), 2);
return $Verdict_117(board$1, outcome$1, null, undecided$1);
} /* end */);
const $NoStartError_99 = py.defineClass("NoStartError", [$InputError_33]);
const $_SQUARE_KINDS_100 = py.tupled(["grid", "torus"]);
const $_SIDES_101 = py.tupled([py.tupled([0, 1]), py.tupled([1, 0]), py.tupled([0, -1]), py.tupled([-1, 0])]);
const $_moved_102 = py.takes("shape cell offset", function (shape$1, cell$1, offset$1) {
let row$1, column$1, on_board$1, $1_0, $1_1, $1_2;
[row$1, column$1] = py.unpack(shape$1.cell(cell$1), 2);
[row$1, column$1] = py.unpack(py.tupled([py.add(row$1, py.item(offset$1, 0)), py.add(column$1, py.item(offset$1, 1))]), 2);
if ((py.eq(shape$1.kind, "torus"))) {
[row$1, column$1] = py.unpack(py.tupled([py.mod(row$1, shape$1.height), py.mod(column$1, shape$1.width)]), 2);
}
on_board$1 = (py.bool($1_2 = (py.le(0, ($1_0 = row$1)) && py.lt($1_0, shape$1.height))) ? (py.le(0, ($1_1 = column$1)) && py.lt($1_1, shape$1.width)) : $1_2);
return (py.bool(on_board$1) ? shape$1.number(py.tupled([row$1, column$1])) : null);
} /* end */);
const $_rest_of_line_103 = function (knowledge$1, two$1, way$1) {
let shape$1, says$1, faces_wall$1, side$1, rest$1, clue$1, after$1;
[shape$1, says$1] = py.unpack(py.tupled([knowledge$1.shape, knowledge$1.clues]), 2);
faces_wall$1 = function (clue$2, side$2) {
let ahead$2;
ahead$2 = py.gathered((made) => { for (const along$3 of py.tupled([(-1), 0, 1])) made.push(py.tupled([py.add(py.item(side$2, 0), py.mul(along$3, py.item(way$1, 0))), py.add(py.item(side$2, 1), py.mul(along$3, py.item(way$1, 1)))])); });
return (py.eq(py.getattr(py.item(says$1, clue$2), "cells"), py.set(py.gathered((made) => { for (const offset$3 of ahead$2) made.push($_moved_102(shape$1, clue$2, offset$3)); }))));
};
for (side$1 of py.tupled([py.item(way$1, py.slice(null, null, (-1))), py.tupled([py.neg(py.item(way$1, 1)), py.neg(py.item(way$1, 0))])])) {
rest$1 = [];
clue$1 = two$1;
while (((py.lt(py.len(rest$1), 2)) && (py.eq(py.item(says$1, clue$1).mines, 2)) && py.bool(faces_wall$1(clue$1, side$1)))) {
after$1 = $_moved_102(shape$1, clue$1, way$1);
if ((((after$1 == null)) || (py.notIn(after$1, says$1)))) {
break;
}
py.invoke(rest$1, "append", (clue$1 = after$1));
if ((py.eq(py.item(says$1, clue$1).mines, 1))) {
return rest$1;
}
}
}
return [];
};
const $Pattern_104 = py.defineClass("Pattern", [], {names: "clues needs reduced", defaults: {}, isTuple: true});
const $Diagram_105 = py.defineClass("Diagram", [], {names: "title is_mine supposed groups", defaults: {}, isTuple: true});
const $_engine_for_107 = py.takes("kind shape rules", function (kind$1, shape$1, rules$1 = null) {
return (((rules$1 == null)) ? kind$1(shape$1) : py.call(kind$1, [shape$1], {rules: rules$1}));
} /* end */);
const $_engine_for_106 = py.cache($_engine_for_107, 8);
const $_quick_space_for_108 = py.takes("shape", function (shape$1) {
return $_QuickSpace_120(shape$1.neighbours);
} /* end */);
const $_count_109 = py.takes("neighbours quick_space shown mines deadline frugal", function (neighbours$1, quick_space$1, shown$1, mines$1, deadline$1, frugal$1) {
let chances$1, status$1, room$1, space$1;
chances$1 = np.empty(py.len(shown$1));
try {
status$1 = $find_chances_121(quick_space$1().emptied(), shown$1, mines$1, chances$1);
} catch (caught) {
if (py.isinstance(caught, py.MemoryError)) {
status$1 = 2;
} else throw caught;
}
for (room$1 of (py.bool(frugal$1) ? py.item($_ROOMS_122, py.slice(1, (-1), null)) : py.item($_ROOMS_122, py.slice(1, null, null)))) {
if ((py.ne(status$1, 2))) {
break;
}
try {
space$1 = $new_space_123(neighbours$1, room$1);
status$1 = $_count_until_124(deadline$1, space$1, py.partial($find_chances_121, space$1, shown$1, mines$1, chances$1));
} catch (caught) {
if (py.isinstance(caught, py.MemoryError)) {
break;
} else throw caught;
}
}
if ((py.isIn(status$1, py.tupled([0, 1])))) {
return ((py.eq(status$1, 0)) ? chances$1 : null);
}
throw py.raised($TangleError_125(("Gave up: the frontier is too tangled to count in " + py.format(py.floordiv(py.item($_ROOMS_122, (-1)), 4096), (",")) + " MB of memory. A hint may still find a safe cell.")));
} /* end */);
const $_whole_110 = py.takes("value depth", function (value$1, depth$1 = 2) {
if (py.isinstance(value$1, py.float)) {
return (py.bool(py.invoke(value$1, "is_integer", )) ? py.int(value$1) : value$1);
}
if ((py.bool(depth$1) && py.isinstance(value$1, py.dict))) {
return py.dict(py.gathered((made) => { for (const [key$2, item$2] of value$1.items()) made.push([key$2, $_whole_110(item$2, py.sub(depth$1, 1))]); }));
}
if ((py.bool(depth$1) && py.isinstance(value$1, py.list) && py.bool(value$1) && !py.isinstance(py.item(value$1, 0), py.str))) {
return py.gathered((made) => { for (const item$2 of value$1) made.push($_whole_110(item$2, py.sub(depth$1, 1))); });
}
return value$1;
} /* end */);
const $PUZZLE_KEYS_111 = py.dict([["given", py.list], ["paper", py.bool], ["tells_total", py.bool]]);
const $_board_112 = function (record$1) {
let grid$1, advice$1, beginning$1, board$1;
if ((py.notIn("rows", record$1))) {
grid$1 = py.next((function* () { for (const [key$2, value$2] of record$1.items()) if (py.bool($_is_grid_126(value$2))) yield key$2; })(), null);
advice$1 = (" If " + py.format($brief_32(grid$1)) + " is the grid, give it as \"rows\" of \"*\" and \".\".");
throw py.raised($InputError_33(("The record has no \"rows\"." + py.format((py.bool(grid$1) ? advice$1 : "")))));
}
beginning$1 = $_beginning_127(record$1);
board$1 = py.call(py.getattr($Board_17, "from_rows"), [py.item(record$1, "rows"), beginning$1], {shape: $_shape_113(record$1, "rows"), paper: record$1.get("paper", false), tells_total: record$1.get("tells_total", true)});
py.call($_check_115, [record$1, "rows"], {width: board$1.width, height: board$1.height, mines: board$1.mines});
return (((beginning$1 == null)) ? board$1 : $with_origin_131(board$1, $Origin_128.from_fields(record$1)));
};
const $_shape_113 = py.takes("record key", function (record$1, key$1) {
let rows$1, is_text$1, $1_0;
rows$1 = py.item(record$1, key$1);
is_text$1 = (py.bool($1_0 = py.isinstance(rows$1, py.list, py.tuple)) ? (py.bool($1_0 = rows$1) ? py.isinstance(py.item(rows$1, 0), py.str) : $1_0) : $1_0);
return ((py.bool(is_text$1) && py.bool(py.item(rows$1, 0))) ? $shape_argument_132(record$1, py.len(py.item(rows$1, 0))) : "grid");
} /* end */);
const $View_114 = py.defineClass("View", [], {names: "position board legend is_puzzle move", defaults: {board: () => null, legend: () => "", is_puzzle: () => false, move: () => null}, isTuple: true});
const $_check_115 = py.takes("record grid **", function (record$1, grid$1, actual$1 = py.dict()) {
let key$1, value$1;
for ([key$1, value$1] of actual$1.items()) {
if ((py.notIn(record$1.get(key$1), py.tupled([null, value$1])))) {
throw py.raised($InputError_33(("It states " + py.format($brief_32(py.item(record$1, key$1))) + " for " + py.format(key$1) + ", but its " + py.format(grid$1) + " " + py.format(((py.eq(grid$1, "rows")) ? "make" : "makes")) + " that " + py.format(value$1) + ".")));
}
}
} /* end */);
const $_StartSearch_116 = py.defineClass("_StartSearch", []);
const $Verdict_117 = py.defineClass("Verdict", [$Drawable_18], {names: "board outcome starts _stuck", defaults: {starts: () => null, _stuck: () => null}, compared: "board outcome starts"});
const $ENGINES_118 = py.tupled(["fast", "sat"]);
const $player_of_119 = py.takes("board engine", function (board$1, engine$1) {
return ((py.eq(engine$1, "fast")) ? $_fast_player_133(board$1) : $_never_called_63(board$1));
} /* end */);
const $_QuickSpace_120 = py.defineClass("_QuickSpace", []);
const $find_chances_121 = kernel("noguess_counting_chances_find_chances", "int");
const $_ROOMS_122 = py.tupled([256, 4096, 65536, 1048576]);
const $new_space_123 = py.takes("neighbours room", function (neighbours$1, room$1) {
let cells$1, most$1, slots$1;
[cells$1, most$1] = py.unpack(neighbours$1.shape, 2);
slots$1 = py.add(py.mul(4, cells$1), room$1);
return py.call($Space_142, [neighbours$1], {cells: np.empty(cells$1, $_CELL_134), tables: np.empty(py.mul(2, cells$1), $_TABLE_135), slots: np.empty(slots$1, $_SLOT_136), entries: np.empty(room$1, $_ENTRY_137), products: np.empty(py.mul(3, room$1), $_PRODUCT_138), links: np.empty(py.mul(2, 62), $_LINK_139), weights: np.empty(py.mul(3, room$1), $_WIDE_140), outside: np.empty(py.mul(3, room$1), $_WIDE_140), buckets: np.zeros(py.tupled([2, room$1]), np.int32), waiting: np.empty(py.add(cells$1, slots$1), np.int64), listed: np.empty(py.add(py.mul(most$1, py.add(62, 1)), 1), np.int32), used: np.zeros(1, $_USED_141)});
} /* end */);
const $_count_until_124 = py.takes("deadline space count", function (deadline$1, space$1, count$1) {
let steps$1, status$1;
steps$1 = 5000000;
while (py.bool(true)) {
deadline$1.check();
py.setItem(steps$1, space$1.used, "most_steps");
status$1 = count$1();
if ((py.le(py.item(py.item(space$1.used, "steps"), 0), steps$1))) {
return status$1;
}
space$1.used.view(np.int64).fill(0);
space$1.buckets.fill(0);
steps$1 = py.inPlace(py.mul, steps$1, 2);
}
} /* end */);
const $TangleError_125 = py.defineClass("TangleError", [$GaveUpError_75]);
const $_is_grid_126 = function (value$1) {
let $1_0;
return (py.bool($1_0 = py.isinstance(value$1, py.list)) ? (py.bool($1_0 = py.bool(value$1)) ? py.isinstance(py.item(value$1, 0), py.list, py.str) : $1_0) : $1_0);
};
const $_beginning_127 = function (record$1) {
if ((py.notIn("given", record$1))) {
return record$1.get("start");
}
if ((py.isIn("start", record$1))) {
throw py.raised($InputError_33("The record has both \"start\" and \"given\". Keep one of them."));
}
if (!py.bool($is_several_143(py.item(record$1, "given")))) {
throw py.raised($InputError_33(("\"given\" must be a list of cells, as in [[0, 1]], not " + py.format($brief_32(py.item(record$1, "given"))) + ".")));
}
return py.item(record$1, "given");
};
const $Filters_130 = py.defineClass("Filters", [], {names: "difficulty bbbv no_total puzzle every_opening score pattern", defaults: {difficulty: () => null, bbbv: () => null, no_total: () => false, puzzle: () => null, every_opening: () => false, score: () => null, pattern: () => null}, compared: "difficulty bbbv no_total puzzle every_opening score pattern"});
const $filters_129 = py.restored($Filters_130, [null, null, false, null, false, null, null]);
const $Origin_128 = py.defineClass("Origin", [], {names: "seed index method start first_click release filters proposals", defaults: {filters: () => $filters_129, proposals: () => null}, compared: "seed index method start first_click release filters proposals"});
const $with_origin_131 = py.takes("board origin", function (board$1, origin$1) {
return py.call(py.replace, [board$1], {_origin: origin$1});
} /* end */);
const $shape_argument_132 = py.takes("record width", function (record$1, width$1) {
let kind$1;
kind$1 = $one_of_7(record$1.get("shape", "grid"), "shape", py.tupled([...$KINDS_41, "graph"]));
return ((py.eq(kind$1, "graph")) ? $Graph_144.from_edges(width$1, record$1.get("edges")) : kind$1);
} /* end */);
const $_fast_player_133 = py.takes("board", function (board$1) {
let engine$1;
engine$1 = $_engine_for_106($FastEngine_145, $shape_of_24(board$1), $rules_of_146(board$1));
return (function (givens$2, deadline$2) {
return engine$1.play($words_of_147(board$1), givens$2, deadline$2);
});
} /* end */);
const $_CELL_134 = np.record(20, {});
const $_TABLE_135 = np.record(32, {});
const $_SLOT_136 = np.record(24, {});
const $_ENTRY_137 = np.record(24, {"key": 0});
const $_PRODUCT_138 = np.record(12, {});
const $_LINK_139 = np.record(12, {});
const $_WIDE_140 = np.record(16, {"scale": 8});
const $_USED_141 = np.record(64, {"steps": 0, "most_steps": 8, "groups": 16, "tables": 24, "slots": 32, "entries": 40, "products": 48, "waiting": 56});
const $Space_142 = py.defineClass("Space", [], {names: "neighbours cells tables slots entries products links weights outside buckets waiting listed used", defaults: {}, isTuple: true});
const $is_several_143 = py.takes("start", function (start$1) {
let is_no_cell$1, $1_0, $1_1;
if ((py.isinstance(start$1, py.str, py.bytes, py.Mapping) || !py.bool($is_iterable_148(start$1)))) {
return false;
}
is_no_cell$1 = (py.bool($1_0 = py.isinstance(start$1, py.tuple)) ? !py.bool(start$1) : $1_0);
return (py.bool($1_1 = py.isinstance(start$1, py.Collection)) ? (py.bool($1_1 = py.all(py.map($is_iterable_148, start$1))) ? !py.bool(is_no_cell$1) : $1_1) : $1_1);
} /* end */);
const $Graph_144 = py.defineClass("Graph", [], {names: "nodes _edges", defaults: {}, compared: "nodes _edges"});
const $FastEngine_145 = py.defineClass("FastEngine", []);
const $rules_of_146 = py.takes("board", function (board$1) {
return $Rules_149(board$1.paper, board$1.tells_total);
} /* end */);
const $words_of_147 = py.takes("board", function (board$1) {
return np.frombuffer(board$1._packed, np.uint64);
} /* end */);
const $is_iterable_148 = function (value$1) {
let $1_0;
return (py.bool($1_0 = py.isinstance(value$1, py.Iterable)) ? (py.ne(py.getattr(value$1, "ndim", 1), 0)) : $1_0);
};
const $Rules_149 = py.defineClass("Rules", [], {names: "paper tells_total", defaults: {paper: () => false, tells_total: () => true}, isTuple: true});
const $shaped_codes_150 = py.takes("rows symbols shape", function (rows$1, symbols$1, shape$1) {
let graph$1, highest$1, codes$1, $1_0;
graph$1 = $_no_graph_40((py.isinstance(shape$1, $Shape_44) ? shape$1.argument : shape$1));
highest$1 = (py.bool(graph$1) ? $Shape_44.of(graph$1.nodes, 1, graph$1).highest_number : 8);
codes$1 = $to_codes_192(rows$1, py.add(py.add(symbols$1, py.item("0123456789abcdefghijklmnopqrstuvwxyz", py.slice(null, py.add(highest$1, 1), null))), py.chr(126)));
return py.tupled([$Shape_44.of(py.item(codes$1.shape, 1), py.item(codes$1.shape, 0), (py.bool($1_0 = graph$1) ? $1_0 : shape$1)).with_holes((py.eq(codes$1, 126))), codes$1]);
} /* end */);
const $check_numbers_151 = py.takes("codes mines shape", function (codes$1, mines$1, shape$1 = null) {
let shown$1, actual$1, wrong$1, row$1, column$1, cell$1, $1_0, $1_1;
shape$1 = (py.bool($1_0 = shape$1) ? $1_0 : $Shape_44(py.item(mines$1.shape, 1), py.item(mines$1.shape, 0)));
[shown$1, actual$1] = py.unpack(py.tupled([$to_numbers_175(codes$1), shape$1.count_around(mines$1)]), 2);
wrong$1 = py.and((py.ge(shown$1, 0)), (py.ne(shown$1, actual$1)));
if (py.bool(wrong$1.any())) {
$1_1 = shape$1.cell(py.int(wrong$1.argmax())); [row$1, column$1] = py.unpack($1_1, 2); cell$1 = $1_1;
throw py.raised($WrongNumberError_193.at(cell$1, ("The numbers contradict the mines: cell " + py.format(row$1) + "," + py.format(column$1) + " shows " + py.format(py.item(shown$1, cell$1)) + ", but it is next to " + py.format(py.item(actual$1, cell$1)) + ".")));
}
} /* end */);
const $pack_152 = py.takes("shape layouts", function (shape$1, layouts$1) {
let count$1, words$1, padded$1;
[count$1, words$1] = py.unpack(py.tupled([py.len(layouts$1), $word_count_195(shape$1)]), 2);
padded$1 = np.zeros(py.tupled([count$1, py.mul(words$1, 64)]), np.bool_);
py.setItem(layouts$1, $_as_rows_196(shape$1, padded$1), py.Ellipsis);
return py.call(np.packbits, [padded$1], {bitorder: "little"}).view(np.uint64).reshape(count$1, words$1);
} /* end */);
const $beginning_at_153 = py.takes("board start paper tells_total", function (board$1, start$1, paper$1, tells_total$1) {
let rules$1, given$1;
rules$1 = py.tupled([$yes_or_no_166(paper$1, "paper"), $yes_or_no_166(tells_total$1, "tells_total")]);
if ((((start$1 != null)) && py.bool($is_several_143(start$1)))) {
return $Board_17(board$1._shape, board$1._packed, null, null, py.tuple(start$1), ...rules$1);
}
given$1 = ((((start$1 == null)) || (py.eq(rules$1, $GAME_158))) ? null : py.tupled([start$1]));
return $Board_17(board$1._shape, board$1._packed, (py.bool(given$1) ? null : start$1), null, given$1, ...rules$1);
} /* end */);
const $unpack_154 = py.takes("shape packed", function (shape$1, packed$1) {
let bits$1;
bits$1 = py.call(np.unpackbits, [np.ascontiguousarray(packed$1).view(np.uint8)], {axis: 1, bitorder: "little"});
return np.ascontiguousarray($_as_rows_196(shape$1, bits$1.view(np.bool_)));
} /* end */);
const $from_numbers_155 = py.takes("numbers otherwise", function (numbers$1, otherwise$1) {
return np.where((py.lt(numbers$1, 0)), otherwise$1, py.item($_CODE_OF_NUMBER_197, numbers$1)).astype(np.uint8);
} /* end */);
const $with_holes_156 = py.takes("codes shape", function (codes$1, shape$1) {
if (py.bool(shape$1.holes)) {
py.setItem(126, codes$1, shape$1.is_hole.reshape(codes$1.shape));
}
return codes$1;
} /* end */);
const $to_rows_157 = function (codes$1) {
let text$1, width$1;
[text$1, width$1] = py.unpack(py.tupled([py.invoke(codes$1.tobytes(), "decode", "ascii"), py.item(codes$1.shape, 1)]), 2);
return py.tuple(py.gathered((made) => { for (const at$2 of py.range(0, py.len(text$1), width$1)) made.push(py.item(text$1, py.slice(at$2, py.add(at$2, width$1), null))); }));
};
const $GAME_158 = py.restored($Rules_149, [false, true]);
const $CancelledError_159 = py.defineClass("CancelledError", [py.Exception]);
const $listed_160 = function (items$1, noun$1) {
if ((py.eq(py.len(items$1), 1))) {
return py.item(items$1, 0);
}
if ((py.gt(py.len(items$1), 12))) {
items$1 = [...py.item(items$1, py.slice(null, py.sub(12, 2), null)), (py.format(py.add(py.sub(py.len(items$1), 12), 2)) + " other " + py.format(noun$1) + "s")];
}
return py.invoke(" and ", "join", py.filter(null, [py.invoke(", ", "join", py.item(items$1, py.slice(null, (-1), null))), ...py.item(items$1, py.slice((-1), null, null))]));
};
const $deduction_in_161 = py.takes("position deadline trust_flags", function (position$1, deadline$1, trust_flags$1 = false) {
let cell$1, proved$1, mine_cells$1;
[cell$1, proved$1] = py.unpack(py.tupled([py.getattr($shape_of_24(position$1), "cell"), py.getattr($_analysis_23(position$1, deadline$1, trust_flags$1), "proved")]), 2);
mine_cells$1 = py.frozenset(py.gathered((made) => { for (const [number$2, is_mine$2] of proved$1.items()) if (py.bool(is_mine$2)) made.push(cell$1(number$2)); }));
return $Deduction_198(position$1, py.sub(py.frozenset(py.map(cell$1, proved$1)), mine_cells$1), mine_cells$1);
} /* end */);
const $Knowledge_162 = py.defineClass("Knowledge", []);
const $REQUEST_KEYWORDS_163 = py.tupled(["first_click", "method", "shape", "outline", "proposals", "difficulty", "bbbv", "no_total", "puzzle", "every_opening", "score", "pattern"]);
const $__kwdefaults___164 = py.dict([["start", null], ["first_click", "opening"], ["method", "auto"], ["shape", "grid"], ["outline", null], ["difficulty", null], ["bbbv", null], ["score", null], ["pattern", null], ["no_total", false], ["every_opening", false], ["puzzle", null], ["proposals", null], ["seed", null], ["index", 0], ["workers", null], ["timeout", 60.0]]);
const $Request_165 = py.defineClass("Request", [], {names: "shape mines start first_click method filters proposals", defaults: {}, compared: "shape mines start first_click method filters proposals"});
const $yes_or_no_166 = function (value$1, name$1) {
try {
return py.bool(value$1);
} catch (caught) {
if (py.isinstance(caught, py.TypeError, py.ValueError)) {
throw py.raised($InputError_33((py.format(name$1) + " must be true or false, not " + py.format($brief_32(value$1)) + ".")));
} else throw caught;
}
};
const $refuse_impossible_167 = function (request$1) {
let reason$1;
if ((!py.bool(request$1.filters.puzzle) && py.bool((reason$1 = $_why_stuck_199(request$1))))) {
throw py.raised($InputError_33(("No board of " + py.format(request$1) + " is no-guess: " + py.format(reason$1))));
}
if (py.bool((reason$1 = $why_unmet_200(request$1)))) {
throw py.raised($InputError_33(("No board of " + py.format(request$1.shape.spec(request$1.mines)) + " " + py.format(reason$1))));
}
};
const $check_indices_168 = py.takes("first_index count", function (first_index$1, count$1) {
let first$1;
first$1 = $whole_number_34(first_index$1, "index", 0, 9007199254740991);
return py.range(first$1, py.add(first$1, $whole_number_34(count$1, "count", 0, py.sub(py.add(9007199254740991, 1), first$1))));
} /* end */);
const $_make_board_169 = py.takes("no_guess **", function (no_guess$1, options$1 = py.dict()) {
let indices$1;
if (py.bool(no_guess$1)) {
return py.call($board_for_201, [], {...Object.fromEntries(options$1.items())});
}
indices$1 = $check_indices_168(py.item(options$1, "index"), 1);
return py.item(py.next($ordinary_boards_202($Request_165.from_arguments(options$1), py.item(options$1, "seed"), indices$1)), 0);
} /* end */);
const $open_at_first_170 = py.takes("board", function (board$1) {
let shape$1, is_zero$1, covered$1, cell$1;
[shape$1, is_zero$1] = py.unpack(py.tupled([$shape_of_24(board$1), (py.eq(board$1.numbers.ravel(), 0))]), 2);
covered$1 = np.ones(shape$1.size, np.bool_);
for (cell$1 of $givens_of_81(board$1)) {
if ((py.bool(py.item(covered$1, cell$1)) && py.bool(py.item(is_zero$1, cell$1)) && !py.bool(board$1.paper))) {
$reveal_203(shape$1, is_zero$1, covered$1, cell$1);
}
py.setItem(false, covered$1, cell$1);
}
return py.invert(covered$1);
} /* end */);
const $position_of_171 = py.takes("shape mines shown flagged", function (shape$1, mines$1, shown$1, flagged$1) {
let no_number$1, codes$1;
no_number$1 = np.where((py.eq(shown$1, -2)), 83, np.where(flagged$1, 70, 72));
codes$1 = $with_holes_156($from_numbers_155(shown$1, no_number$1).reshape(shape$1.height, shape$1.width), shape$1);
return $Position_65($to_rows_157(codes$1), mines$1, shape$1.argument);
} /* end */);
const $_neighbour_table_173 = py.takes("shape", function (shape$1) {
let table$1, is_hole$1;
if (py.bool(shape$1.graph)) {
return $_never_called_63(shape$1.graph);
}
table$1 = $of_lattice_204(shape$1.width, shape$1.height, shape$1.kind);
if (py.bool(shape$1.holes)) {
is_hole$1 = np.append(shape$1.is_hole, false);
py.setItem(shape$1.size, table$1, py.or(py.item(is_hole$1, table$1), py.item(is_hole$1, py.tupled([py.slice(null, null, null), null]))));
}
return table$1;
} /* end */);
const $_neighbour_table_172 = py.cache($_neighbour_table_173, 8);
const $cells_where_174 = function (position$1, marked$1) {
return py.frozenset($shape_of_24(position$1).cells(np.flatnonzero(marked$1)));
};
const $to_numbers_175 = function (codes$1) {
return py.item($_NUMBER_OF_CODE_205, codes$1);
};
const $Prover_176 = py.defineClass("Prover", []);
const $ClueRules_177 = py.defineClass("ClueRules", []);
const $Worklist_178 = py.defineClass("Worklist", []);
const $proof_with_total_179 = function (knowledge$1, prover$1) {
let proved$1, says$1, distinct$1, orders$1, tried$1, clues$1;
proved$1 = function (clues$2) {
return prover$1.all_proved(py.set(py.gathered((made) => { for (const clue$3 of clues$2) made.push(py.item(knowledge$1, clue$3)); })), py.item(knowledge$1, -1));
};
prover$1.clear_cache();
says$1 = knowledge$1.clues;
distinct$1 = py.sorted(py.dict(py.gathered((made) => { for (const clue$2 of py.call(py.sorted, [says$1], {reverse: true})) made.push([py.item(says$1, clue$2), clue$2]); })).values());
if (!py.bool(proved$1(distinct$1))) {
return null;
}
orders$1 = [py.call(py.sorted, [distinct$1], {key: (function (clue$2) {
return py.tupled([py.neg(py.item(says$1, clue$2).mines), py.len(py.getattr(py.item(says$1, clue$2), "cells"))]);
})}), py.call(py.sorted, [distinct$1], {key: (function (clue$2) {
return py.sub(py.item(says$1, clue$2).mines, py.len(py.getattr(py.item(says$1, clue$2), "cells")));
})})];
tried$1 = ((py.le(py.len(distinct$1), 60)) ? orders$1 : py.item(orders$1, py.slice(null, 1, null)));
clues$1 = py.call(py.min, [py.gathered((made) => { for (const order$2 of tried$1) made.push($minimal_subset_206(order$2, proved$1)); })], {key: py.len});
return $Proof_92.of([-1, ...clues$1], proved$1(clues$1));
};
const $member_180 = py.tupled([]);
const $Narrator_181 = py.defineClass("Narrator", []);
const $FastExplorer_182 = py.defineClass("FastExplorer", []);
const $position_on_183 = py.takes("board is_open flagged", function (board$1, is_open$1, flagged$1 = null) {
let shown$1;
shown$1 = np.where(is_open$1, $numbers_in_play_50(board$1), np.int8(-1));
flagged$1 = (((flagged$1 == null)) ? np.zeros(py.len(shown$1), np.bool_) : flagged$1);
return $position_of_171($shape_of_24(board$1), (py.bool(board$1.tells_total) ? board$1.mines : null), shown$1, flagged$1);
} /* end */);
const $_itself_184 = function (value$1) {
return value$1;
};
const $FILTER_KEYWORDS_185 = py.tupled(["difficulty", "bbbv", "no_total", "puzzle", "every_opening", "score", "pattern"]);
const $NO_CLICK_186 = py.dict([["start", "each"], ["first_click", "safe"]]);
const $_word_187 = function (value$1) {
if ((!py.isinstance(value$1, py.str) || !py.bool(py.fullmatch("[\\w.+-]+", value$1, 256)))) {
throw py.raised($InputError_33("Not a word."));
}
return value$1;
};
const $start_in_record_188 = function (value$1) {
let row$1, column$1;
if ((py.isIn(value$1, $START_RULES_207))) {
return py.str(value$1);
}
[row$1, column$1] = py.unpack(value$1, 2);
return py.tupled([$whole_number_34(row$1, "row"), $whole_number_34(column$1, "column")]);
};
const $_tuning_189 = py.takes("vectors", function (vectors$1 = false) {
return (py.bool(vectors$1) ? $_BY_VECTORS_208 : $_BY_TABLE_210);
} /* end */);
const $play_on_190 = kernel("noguess_table_play_play_on", "int");
const $PlayResult_191 = py.defineClass("PlayResult", [], {names: "outcome undecided", defaults: {}, isTuple: true});
const $to_codes_192 = py.takes("rows allowed", function (rows$1, allowed$1) {
let number$1, row$1, shape$1, text$1, encoded$1, column$1;
if (py.isinstance(rows$1, np.ndarray)) {
rows$1 = rows$1.tolist();
}
if ((py.isinstance(rows$1, py.str) || !py.isinstance(rows$1, py.Sequence))) {
throw py.raised($InputError_33(("The rows must be a list of strings, not " + py.format($brief_32(rows$1)) + ".")));
}
for ([number$1, row$1] of py.enumerate(rows$1)) {
if (!py.isinstance(row$1, py.str)) {
throw py.raised($InputError_33(("Row " + py.format(number$1) + " must be a string, not " + py.format($brief_32(row$1)) + ".")));
}
if ((py.ne(py.len(row$1), py.len(py.item(rows$1, 0))))) {
throw py.raised($InputError_33(("The rows are ragged: row " + py.format(number$1) + " has " + py.format(py.len(row$1)) + " cells, but row 0 has " + py.format(py.len(py.item(rows$1, 0))) + ".")));
}
}
shape$1 = $Shape_44((py.bool(rows$1) ? py.len(py.item(rows$1, 0)) : 0), py.len(rows$1));
text$1 = py.invoke("", "join", rows$1);
encoded$1 = py.invoke(text$1, "encode", "ascii", "replace");
if ((!py.bool(py.invoke(text$1, "isascii", )) || py.bool(py.invoke(encoded$1, "translate", null, py.invoke(allowed$1, "encode", ))))) {
number$1 = py.sub(py.len(text$1), py.len(py.invoke(text$1, "lstrip", allowed$1)));
[row$1, column$1] = py.unpack(shape$1.cell(number$1), 2);
throw py.raised($CellError_194.at(py.tupled([row$1, column$1]), ("Cell " + py.format(row$1) + "," + py.format(column$1) + " is " + py.format($brief_32(py.item(text$1, number$1))) + ", but a cell must be one of: " + py.format(py.invoke(" ", "join", allowed$1)))));
}
return np.frombuffer(encoded$1, np.uint8).reshape(shape$1.height, shape$1.width);
} /* end */);
const $CellError_194 = py.defineClass("CellError", [$InputError_33]);
const $WrongNumberError_193 = py.defineClass("WrongNumberError", [$CellError_194]);
const $word_count_195 = py.takes("shape", function (shape$1) {
return py.neg(py.floordiv(py.mul(py.neg(shape$1.height), $stride_211(shape$1)), 64));
} /* end */);
const $_as_rows_196 = py.takes("shape bits", function (shape$1, bits$1) {
let rows$1;
rows$1 = py.item(bits$1, py.tupled([py.slice(null, null, null), py.slice(null, py.mul(shape$1.height, $stride_211(shape$1)), null)])).reshape(py.len(bits$1), shape$1.height, $stride_211(shape$1));
return py.item(rows$1, py.tupled([py.slice(null, null, null), py.slice(null, null, null), py.slice(null, shape$1.width, null)]));
} /* end */);
const $_CODE_OF_NUMBER_197 = np.array([48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 97, 98, 99, 100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122], np.uint8);
const $Deduction_198 = py.defineClass("Deduction", [$Drawable_18], {names: "position safe_cells mine_cells", defaults: {}, compared: "position safe_cells mine_cells"});
const $_why_stuck_199 = function (request$1) {
let $1_0;
return (py.bool($1_0 = $_nothing_after_the_start_212(request$1)) ? $1_0 : (py.bool($1_0 = $_split_twins_213(request$1)) ? $1_0 : $_cut_off_214(request$1)));
};
const $why_unmet_200 = function (request$1) {
let $1_0;
return (py.bool($1_0 = $_bbbv_out_of_reach_215(request$1)) ? $1_0 : (py.bool($1_0 = $_no_such_effort_216(request$1)) ? $1_0 : $_too_hard_217(request$1)));
};
const $board_for_201 = py.takes("spec **", function (spec$1, options$1 = py.dict()) {
let request$1;
request$1 = $Request_165.from_arguments(py.or(options$1, py.dict([["spec", spec$1]])));
return py.item(py.next($_batches_218(request$1, py.item(options$1, "index"), 1, options$1)), 0);
} /* end */);
const $ordinary_boards_202 = py.takes("request seed indices", function* (request$1, seed$1, indices$1) {
let shape$1, sampler$1, origin$1, step$1, at$1, some$1;
[shape$1, sampler$1] = py.unpack(py.tupled([request$1.shape, $make_sampler_219(request$1, seed$1)]), 2);
origin$1 = py.call(py.replace, [request$1.origin(seed$1)], {method: "unverified"});
step$1 = py.floordiv(1048576, shape$1.size);
for (at$1 of py.range(0, py.len(indices$1), step$1)) {
some$1 = py.item(indices$1, py.slice(at$1, py.add(at$1, step$1), null));
(yield $PackedBoards_221(shape$1, ...$draw_layouts_220(sampler$1, some$1), some$1, origin$1));
}
} /* end */);
const $reveal_203 = py.takes("shape is_zero covered cell", function (shape$1, is_zero$1, covered$1, cell$1) {
let opened$1;
opened$1 = np.empty(shape$1.size, np.int32);
return py.item(opened$1, py.slice(null, $flood_222(shape$1.neighbours, is_zero$1, covered$1, cell$1, opened$1), null));
} /* end */);
const $of_lattice_204 = py.takes("width height kind", function (width$1, height$1, kind$1) {
let spare$1, down$1, right$1, rows$1, row$1, column$1, row_starts$1, reached$1, table$1;
spare$1 = py.mul(width$1, height$1);
[down$1, right$1] = py.unpack(np.array(py.item($MOVES_223, kind$1), np.int32).T, 2);
rows$1 = py.item(py.call(np.arange, [height$1], {dtype: np.int32}), py.tupled([py.slice(null, null, null), null, null]));
[row$1, column$1] = py.unpack(py.tupled([py.add(rows$1, down$1), py.add(py.item(py.call(np.arange, [width$1], {dtype: np.int32}), py.tupled([py.slice(null, null, null), null])), right$1)]), 2);
if ((py.eq(kind$1, "hex"))) {
column$1 = py.add(column$1, py.mul(py.mod(rows$1, 2), (py.ne(down$1, 0))));
}
if ((py.eq(kind$1, "torus"))) {
[row$1, column$1] = py.unpack(py.tupled([py.mod(row$1, height$1), py.mod(column$1, width$1)]), 2);
}
row_starts$1 = np.where(py.and((py.ge(row$1, 0)), (py.lt(row$1, height$1))), py.mul(row$1, width$1), spare$1);
reached$1 = py.add(row_starts$1, np.where(py.and((py.ge(column$1, 0)), (py.lt(column$1, width$1))), column$1, spare$1));
table$1 = np.full(py.tupled([py.add(spare$1, 1), py.len(down$1)]), spare$1, np.int32);
py.setItem(np.minimum(reached$1, spare$1).reshape(spare$1, (-1)), table$1, py.slice(null, spare$1, null));
if (((py.eq(kind$1, "torus")) && (py.lt(py.min(width$1, height$1), 3)))) {
py.setItem(spare$1, table$1, (py.eq(table$1, py.item(np.arange(py.add(spare$1, 1)), py.tupled([py.slice(null, null, null), null])))));
py.call(py.getattr(table$1, "sort"), [], {axis: 1});
py.setItem(spare$1, py.item(table$1, py.tupled([py.slice(null, null, null), py.slice(1, null, null)])), (py.eq(py.item(table$1, py.tupled([py.slice(null, null, null), py.slice(1, null, null)])), py.item(table$1, py.tupled([py.slice(null, null, null), py.slice(null, (-1), null)])))));
}
return table$1;
} /* end */);
const $_NUMBER_OF_CODE_205 = np.array([-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1], np.int8);
const $minimal_subset_206 = function (items$1, enough$1) {
let kept$1, run$1, end$1, fewer$1;
kept$1 = py.list(items$1);
run$1 = py.add(py.len(kept$1), 1);
while ((py.gt(run$1, 1))) {
run$1 = py.max(1, py.floordiv(run$1, 4));
for (end$1 of py.range(py.len(kept$1), 0, py.neg(run$1))) {
fewer$1 = py.add(py.item(kept$1, py.slice(null, py.max(0, py.sub(end$1, run$1)), null)), py.item(kept$1, py.slice(end$1, null, null)));
if (py.bool(enough$1(fewer$1))) {
kept$1 = fewer$1;
}
}
}
return kept$1;
};
const $START_RULES_207 = py.tupled(["random", "each"]);
const $Tuning_209 = py.defineClass("Tuning", [], {names: "vectors vector_budget table_budget", defaults: {vectors: () => true, vector_budget: () => 300000, table_budget: () => 100000}, compared: "vectors vector_budget table_budget"});
const $_BY_VECTORS_208 = py.restored($Tuning_209, [true, 300000, 100000]);
const $_BY_TABLE_210 = py.restored($Tuning_209, [false, 300000, 100000]);
const $stride_211 = py.takes("shape", function (shape$1) {
return ((py.le(shape$1.width, 16)) ? 16 : ((py.le(shape$1.width, 32)) ? 32 : py.mul(py.neg(py.floordiv(py.neg(shape$1.width), 64)), 64)));
} /* end */);
const $_nothing_after_the_start_212 = function (request$1) {
let fit$1;
if (((py.eq(request$1.first_click, "opening")) || !py.bool($_start_must_be_zero_224(request$1)))) {
return null;
}
fit$1 = py.sub(py.sub(request$1.shape.cell_count, 1), $_around_starts_225(request$1).min());
if ((py.le(request$1.mines, fit$1))) {
return null;
}
return ("some mines must be next to the start, and its number then proves no cell safe. Use at most " + py.format(fit$1) + " mines.");
};
const $_split_twins_213 = function (request$1) {
let shape$1, across$1, alike$1, $1_0;
shape$1 = request$1.shape;
across$1 = py.min(shape$1.width, shape$1.height);
alike$1 = (py.bool($1_0 = !py.bool(shape$1.holes)) ? (py.isIn(py.tupled([shape$1.kind, across$1]), py.tupled([py.tupled(["grid", 2]), py.tupled(["torus", 2]), py.tupled(["torus", 3])]))) : $1_0);
if ((!py.bool(alike$1) || (py.eq(py.mod(request$1.mines, across$1), 0)) || !py.bool($_start_must_be_zero_224(request$1)))) {
return null;
}
return ("no clue tells apart the " + py.format(across$1) + " cells across it, so they must be all mines or all safe. Use " + py.format(((py.eq(across$1, 2)) ? "an even number of" : "a multiple of three")) + " mines.");
};
const $_cut_off_214 = function (request$1) {
let shape$1, mines$1, start$1, covered$1, joined$1, room$1, row$1, column$1;
[shape$1, mines$1] = py.unpack(py.tupled([request$1.shape, request$1.mines]), 2);
if ((!(py.bool(shape$1.holes) || (py.isIn(shape$1.kind, py.tupled(["knight", "graph"])))) || (py.gt(py.len(request$1.starts), 1)))) {
return null;
}
[start$1, covered$1] = py.unpack(py.tupled([py.int(py.item(request$1.starts, 0)), np.ones(shape$1.size, np.bool_)]), 2);
joined$1 = py.len($reveal_203(shape$1, py.invoke(covered$1, "copy", ), covered$1, start$1));
room$1 = py.sub(py.sub(joined$1, 1), np.count_nonzero((py.ne(py.item(request$1.cleared, start$1), shape$1.size))));
if (((py.ge(mines$1, py.sub(shape$1.cell_count, joined$1))) || ((py.le(mines$1, room$1)) && !py.bool(request$1.filters.no_total)))) {
return null;
}
[row$1, column$1] = py.unpack(shape$1.cell(start$1), 2);
return ("paths of neighbours join the start at " + py.format(row$1) + "," + py.format(column$1) + " to only " + py.format(py.sub(joined$1, 1)) + " of the other " + py.format(py.sub(shape$1.cell_count, 1)) + " cells, and nothing could tell the rest apart. Try another start.");
};
const $_bbbv_out_of_reach_215 = function (request$1) {
let low$1, high$1, most$1;
if (!py.bool(py.getattr(request$1.filters, "bbbv"))) {
return null;
}
[low$1, high$1] = py.unpack(py.getattr(request$1.filters, "bbbv"), 2);
if ((py.lt(high$1, 1))) {
return "has a 3BV of 0: it takes a click to open anything.";
}
most$1 = $_most_bbbv_226(request$1);
return ((py.gt(low$1, most$1)) ? ("has a 3BV above " + py.format(most$1) + ". Ask for a lower one.") : null);
};
const $_no_such_effort_216 = function (request$1) {
let filters$1, kind$1, easiest$1, hardest$1, $1_0, $1_1;
[filters$1, kind$1] = py.unpack(py.tupled([request$1.filters, request$1.shape.kind]), 2);
if ((py.bool(filters$1.score) && (py.gt(py.item(filters$1.score, 0), 999999999)))) {
return ("has a score above " + py.format(999999999, (",")) + ".");
}
if ((py.bool(filters$1.score) && py.bool(py.item(filters$1.score, 0)) && !py.bool(filters$1.puzzle) && py.bool($_opens_at_once_227(request$1)))) {
return "has a score above 0: the first click opens every safe cell.";
}
if ((py.bool(filters$1.pattern) && (py.notIn(kind$1, $SHAPES_WITH_PATTERNS_228)))) {
return ("calls for a pattern: they are named on a grid or a torus, and its shape is " + py.format(kind$1) + ".");
}
[easiest$1, hardest$1] = py.unpack(py.map(py.getattr($DIFFICULTIES_229, "index"), (py.bool($1_0 = filters$1.difficulty) ? $1_0 : py.tupled(["easy", "extreme"]))), 2);
if ((py.bool(filters$1.pattern) && !(py.le(easiest$1, ($1_1 = py.invoke($DIFFICULTIES_229, "index", "medium"))) && py.le($1_1, hardest$1)))) {
return "has that difficulty and is finished by patterns: such a board is medium.";
}
return null;
};
const $_too_hard_217 = function (request$1) {
let filters$1, shape$1, why$1, is_line$1, $1_0;
[filters$1, shape$1] = py.unpack(py.tupled([request$1.filters, request$1.shape]), 2);
if ((!py.bool(filters$1.pattern) && (!py.bool(filters$1.difficulty) || (py.eq(py.item(filters$1.difficulty, 0), py.item($DIFFICULTIES_229, 0)))))) {
return null;
}
if (py.bool($_opens_at_once_227(request$1))) {
why$1 = (py.bool(filters$1.puzzle) ? "its givens leave nothing to work out" : "the first click opens every safe cell");
return ("is harder than easy: " + py.format(why$1) + ".");
}
is_line$1 = (py.bool($1_0 = shape$1.is_full_grid) ? (py.eq(py.min(shape$1.width, shape$1.height), 1)) : $1_0);
if ((py.bool(is_line$1) && (py.eq(request$1.first_click, "opening")))) {
return "is harder than easy: in a single line, each clue decides its one covered cell.";
}
return null;
};
const $_batches_218 = py.takes("request first_index count options", function* (request$1, first_index$1, count$1, options$1) {
let indices$1, job$1, maker$1, at$1, some$1, layouts$1, beginnings$1, made$1;
indices$1 = $check_indices_168(first_index$1, count$1);
job$1 = $Generation_230.parse(request$1, py.item(options$1, "seed"), py.item(options$1, "timeout"));
maker$1 = $maker_for_231(job$1.request, job$1.seed);
for (at$1 of py.range(0, py.len(indices$1), 1024)) {
some$1 = py.item(indices$1, py.slice(at$1, py.add(at$1, 1024), null));
[layouts$1, beginnings$1] = py.unpack(job$1.empty_arrays(py.len(some$1)), 2);
made$1 = maker$1.fill(py.getattr(some$1, "start"), layouts$1, beginnings$1, $Deadline_22(job$1.timeout));
if ((py.lt(made$1, py.len(some$1)))) {
throw py.raised(job$1.gave_up(py.item(some$1, made$1)));
}
(yield job$1.batch(some$1, layouts$1, beginnings$1));
}
} /* end */);
const $make_sampler_219 = py.takes("request seed", function (request$1, seed$1) {
let shape$1;
shape$1 = request$1.shape;
return py.call($Sampler_237, [], {key: np.uint64(request$1.key(seed$1)), mines: request$1.mines, pick_bits: py.invoke(py.sub(py.mul(shape$1.height, $stride_211(shape$1)), 1), "bit_length", ), cells: $all_cells_232(shape$1), bits: $cell_bits_234(shape$1), starts: request$1.starts, random_start: (py.eq(py.getattr(request$1, "start"), "random")), cleared: request$1.cleared, room: $padded_layout_236($word_count_195(shape$1))});
} /* end */);
const $draw_layouts_220 = function (sampler$1, indices$1) {
let layouts$1, starts$1;
layouts$1 = np.empty(py.tupled([py.len(indices$1), py.len(py.getattr(sampler$1, "cells"))]), np.uint64);
starts$1 = np.empty(py.len(indices$1), np.int32);
$draw_unverified_238(sampler$1, py.getattr(indices$1, "start"), layouts$1, starts$1, np.zeros_like(sampler$1.room));
return py.tupled([layouts$1, starts$1]);
};
const $PackedBoards_221 = py.defineClass("PackedBoards", [], {names: "shape words starts indices origin ratings givens rules", defaults: {ratings: py.dict, givens: () => null, rules: () => $GAME_158}, compared: ""});
const $flood_222 = kernel("noguess_flood_flood", "int");
const $MOVES_223 = py.dict([["grid", [py.tupled([-1, -1]), py.tupled([-1, 0]), py.tupled([-1, 1]), py.tupled([0, -1]), py.tupled([0, 1]), py.tupled([1, -1]), py.tupled([1, 0]), py.tupled([1, 1])]], ["torus", [py.tupled([-1, -1]), py.tupled([-1, 0]), py.tupled([-1, 1]), py.tupled([0, -1]), py.tupled([0, 1]), py.tupled([1, -1]), py.tupled([1, 0]), py.tupled([1, 1])]], ["hex", [py.tupled([-1, -1]), py.tupled([-1, 0]), py.tupled([0, -1]), py.tupled([0, 1]), py.tupled([1, -1]), py.tupled([1, 0])]], ["knight", [py.tupled([-2, -1]), py.tupled([-2, 1]), py.tupled([-1, -2]), py.tupled([-1, 2]), py.tupled([1, -2]), py.tupled([1, 2]), py.tupled([2, -1]), py.tupled([2, 1])]]]);
const $_start_must_be_zero_224 = function (request$1) {
let others$1, around$1, by_total$1, $1_0, $1_1;
if ((py.eq(request$1.first_click, "opening"))) {
return true;
}
[others$1, around$1] = py.unpack(py.tupled([py.sub(request$1.shape.cell_count, 1), $_around_starts_225(request$1)]), 2);
by_total$1 = (py.bool($1_0 = !py.bool(request$1.filters.no_total)) ? py.and((py.le(request$1.mines, around$1)), (py.lt(around$1, others$1))).any() : $1_0);
return (py.bool($1_1 = !py.bool(by_total$1)) ? (py.lt(request$1.mines, others$1)) : $1_1);
};
const $_around_starts_225 = function (request$1) {
let shape$1, counts$1;
shape$1 = request$1.shape;
counts$1 = py.call(py.getattr((py.ne(py.item(shape$1.neighbours, request$1.starts), shape$1.size)), "sum"), [], {axis: 1});
return counts$1;
};
const $_most_bbbv_226 = function (request$1) {
let shape$1, mines$1, most$1;
[shape$1, mines$1] = py.unpack(py.tupled([request$1.shape, request$1.mines]), 2);
most$1 = py.sub(py.sub(shape$1.cell_count, mines$1), py.int($_count_cleared_239(request$1).min()));
if (py.bool(shape$1.is_full_grid)) {
most$1 = py.min(most$1, py.add(py.mul(8, mines$1), 1));
}
return most$1;
};
const $_opens_at_once_227 = function (request$1) {
let safe$1, $1_0;
safe$1 = py.sub(request$1.shape.cell_count, request$1.mines);
return (py.bool($1_0 = !py.bool(request$1.mines)) ? $1_0 : py.bool((py.eq($_count_cleared_239(request$1), py.sub(safe$1, 1))).all()));
};
const $SHAPES_WITH_PATTERNS_228 = py.tupled(["grid", "torus"]);
const $DIFFICULTIES_229 = py.tupled(["easy", "medium", "hard", "extreme"]);
const $Generation_230 = py.defineClass("Generation", [], {names: "request seed timeout rate scored", defaults: {rate: () => false, scored: () => true}, compared: "request seed timeout rate scored"});
const $maker_for_231 = py.takes("request seed", function (request$1, seed$1) {
let is_steered$1, $1_0;
if ((py.eq(request$1.method, "reject"))) {
return $Rejector_240(request$1, seed$1);
}
if ((py.eq(request$1.method, "prune"))) {
return $Pruner_241(request$1, seed$1);
}
if ((py.eq(request$1.method, "walk"))) {
return $Walker_242(request$1, seed$1);
}
is_steered$1 = (py.bool($1_0 = py.getattr(request$1.filters, "bbbv")) ? $1_0 : request$1.filters.needs_scoring);
return (py.bool(is_steered$1) ? $RangeRepairer_244(request$1, seed$1) : $Repairer_243(request$1, seed$1));
} /* end */);
const $all_cells_233 = py.takes("shape", function (shape$1) {
let packed$1;
packed$1 = py.item($pack_152(shape$1, py.invert(shape$1.is_hole.reshape(1, shape$1.height, shape$1.width))), 0);
return packed$1;
} /* end */);
const $all_cells_232 = py.cache($all_cells_233, 8);
const $cell_bits_235 = py.takes("shape", function (shape$1) {
let rows$1, columns$1;
[rows$1, columns$1] = py.unpack(np.divmod(py.call(np.arange, [shape$1.size], {dtype: np.int32}), shape$1.width), 2);
return np.asarray(py.add(py.mul(rows$1, $stride_211(shape$1)), columns$1), np.int32);
} /* end */);
const $cell_bits_234 = py.cache($cell_bits_235, 8);
const $padded_layout_236 = function (words$1) {
return np.zeros(py.lshift(1, py.invoke(py.sub(words$1, 1), "bit_length", )), np.uint64);
};
const $Sampler_237 = py.defineClass("Sampler", [], {names: "key mines pick_bits cells bits starts random_start cleared room", defaults: {}, isTuple: true});
const $draw_unverified_238 = kernel("noguess_batches_draw_unverified", "");
const $_count_cleared_239 = function (request$1) {
return np.asarray(py.call(np.count_nonzero, [(py.ne(py.item(request$1.cleared, request$1.starts), request$1.shape.size))], {axis: 1}));
};
const $Rejector_240 = py.defineClass("Rejector", []);
const $Pruner_241 = py.defineClass("Pruner", []);
const $Repairer_243 = py.defineClass("Repairer", []);
const $Walker_242 = py.defineClass("Walker", [$Repairer_243]);
const $RangeRepairer_244 = py.defineClass("RangeRepairer", [$Walker_242]);
const $new_steps_245 = function* (steps$1, analysis$1) {
let shape$1, prover$1, knowledge$1, right_flags$1, flag$1, timeline$1, proved$1, proof_of_any$1, count$1, step$1, cells$1, proof$1, mine$1;
[shape$1, prover$1] = py.unpack(py.tupled([$shape_of_24(py.getattr(analysis$1, "position")), $Prover_176(analysis$1.deadline)]), 2);
[knowledge$1, right_flags$1] = py.unpack(py.tupled([py.invoke(py.getattr(analysis$1, "start"), "copy", ), py.set(analysis$1.right_flags())]), 2);
for (flag$1 of right_flags$1) {
py.call(py.getattr(knowledge$1, "decide"), [flag$1], {is_mine: true});
}
timeline$1 = $timeline_of_68(py.getattr(analysis$1, "position"), knowledge$1);
timeline$1.unproved_flags = py.sub(py.frozenset(py.map(py.getattr(shape$1, "number"), py.getattr(analysis$1, "position").flags)), right_flags$1);
proved$1 = function (names$2) {
return $proved_by_285(names$2, py.gathered((made) => { for (const name$3 of names$2) made.push(py.item(knowledge$1, name$3)); }), analysis$1, prover$1);
};
proof_of_any$1 = function (cells$2, step$2) {
let clues$2, names$2;
clues$2 = py.gathered((made) => { for (const clue$3 of py.map(py.getattr(shape$1, "number"), step$2.clues)) if ((py.isIn(clue$3, knowledge$1.clues))) made.push(clue$3); });
names$2 = py.add(py.mul([-1], step$2.uses_total), clues$2);
names$2 = $minimal_subset_206(names$2, (function (fewer$3) {
return py.and(cells$2, proved$1(fewer$3).keys());
}));
return $with_whole_pattern_70($Proof_92.of(names$2, proved$1(names$2)), knowledge$1);
};
count$1 = 0;
for (step$1 of $_still_needed_286(steps$1, right_flags$1, shape$1)) {
cells$1 = py.set(py.map(py.getattr(shape$1, "number"), py.or(step$1.safe_cells, step$1.mine_cells)));
while (py.bool((cells$1 = py.sub(cells$1, knowledge$1.found)))) {
proof$1 = proof_of_any$1(cells$1, step$1);
(yield $step_of_61(proof$1, knowledge$1, timeline$1, count$1));
if (py.bool(proof$1.safe)) {
return null;
}
count$1 = py.inPlace(py.add, count$1, 1);
timeline$1.record(proof$1.mines, count$1);
for (mine$1 of proof$1.mines) {
py.call(py.getattr(knowledge$1, "decide"), [mine$1], {is_mine: true});
}
}
}
};
const $Constraint_246 = py.defineClass("Constraint", [], {names: "cells mines", defaults: {}, isTuple: true});
const $proof_within_247 = function (component$1, knowledge$1, prover$1) {
let proved$1, grown_from$1, cells$1, clues$1;
proved$1 = function (clues$2) {
return prover$1.all_proved(py.set(py.gathered((made) => { for (const clue$3 of clues$2) made.push(py.item(knowledge$1, clue$3)); })));
};
grown_from$1 = function (cell$2) {
let nearest$2, count$2;
[nearest$2, count$2] = py.unpack(py.tupled([py.list(knowledge$1.linked(py.item(knowledge$1.clues_over, cell$2))), 8]), 2);
while (!py.bool(proved$1(py.item(nearest$2, py.slice(null, count$2, null))))) {
count$2 = py.inPlace(py.mul, count$2, 2);
}
return py.sorted($minimal_subset_206(py.item(nearest$2, py.slice(null, count$2, null)), proved$1));
};
prover$1.clear_cache();
if (!py.bool((cells$1 = py.sorted(proved$1(component$1))))) {
return null;
}
clues$1 = py.call(py.min, [py.map(grown_from$1, py.item(cells$1, py.slice(null, null, py.neg(py.floordiv(py.neg(py.len(cells$1)), 4)))))], {key: py.len});
return $Proof_92.of(clues$1, proved$1(clues$1));
};
const $_Found_248 = py.defineClass("_Found", [], {names: "proof mines_known", defaults: {}, isTuple: true});
const $cells_of_249 = function (constraints$1) {
return py.frozenset().union(...py.gathered((made) => { for (const constraint$2 of constraints$1) made.push(py.getattr(constraint$2, "cells")); }));
};
const $Setting_250 = py.defineClass("Setting", [], {names: "shape constraints numbers unproved_flags has_blanks", defaults: {}, isTuple: true});
const $_difficulties_251 = function (value$1) {
let ends$1, low$1, high$1;
ends$1 = $_ends_287(value$1, "easy", "extreme");
[low$1, high$1] = py.unpack(py.gathered((made) => { for (const end$2 of ends$1) made.push($one_of_7(end$2, "difficulty", $DIFFICULTIES_229)); }), 2);
if ((py.gt(py.invoke($DIFFICULTIES_229, "index", low$1), py.invoke($DIFFICULTIES_229, "index", high$1)))) {
throw py.raised($InputError_33(("The difficulty " + py.format(low$1) + ".." + py.format(high$1) + " runs backwards. Write " + py.format(high$1) + ".." + py.format(low$1) + ".")));
}
return py.tupled([low$1, high$1]);
};
const $_numbers_252 = py.takes("value noun most", function (value$1, noun$1, most$1) {
let low$1, high$1;
[low$1, high$1] = py.unpack(py.gathered((made) => { for (const end$2 of $_ends_287(value$1, 0, most$1)) made.push($whole_number_34(end$2, noun$1)); }), 2);
if ((py.gt(low$1, high$1))) {
throw py.raised($InputError_33(("No " + py.format(noun$1) + " is both at least " + py.format($brief_32(low$1)) + " and at most " + py.format($brief_32(high$1)) + ".")));
}
return py.tupled([low$1, py.min(high$1, py.max(low$1, most$1))]);
} /* end */);
const $PUZZLES_253 = py.tupled(["paper", "game"]);
const $_patterns_254 = function (value$1) {
let names$1, chosen$1;
names$1 = (py.isinstance(value$1, py.str) ? py.invoke(py.invoke(value$1, "replace", ",", " "), "split", ) : value$1);
if ((!(py.bool($is_iterable_148(names$1)) && py.isinstance(names$1, py.Collection)) || !py.bool(py.len(names$1)))) {
throw py.raised($InputError_33(("Name one pattern or more of " + py.format(py.invoke(", ", "join", $PATTERNS_288)) + ", not " + py.format($brief_32(value$1)) + ".")));
}
if (py.bool(py.any((function* () { let $2_0;
for (const name$2 of names$1) yield (py.bool($2_0 = py.isinstance(name$2, py.str)) ? (py.isIn("reduced", name$2)) : $2_0); })()))) {
throw py.raised($InputError_33("A pattern includes its reduced forms, so leave out \"reduced\"."));
}
chosen$1 = py.set(py.gathered((made) => { for (const name$2 of names$1) made.push($one_of_7(name$2, "pattern called", $PATTERNS_288)); }));
return py.tuple(py.gathered((made) => { for (const name$2 of $PATTERNS_288) if ((py.isIn(name$2, chosen$1))) made.push(name$2); }));
};
const $_NO_CELLS_255 = np.array([], np.int32);
const $table_player_256 = py.takes("neighbours words bits budget uses_total holes paper", function (neighbours$1, words$1, bits$1, budget$1, uses_total$1, holes$1, paper$1 = false) {
let size$1, search$1;
size$1 = py.len(neighbours$1);
search$1 = py.call($Search_289, [], {fate: np.zeros(size$1, np.uint8), excess: np.zeros(size$1, np.int32), trail: np.zeros(size$1, np.int32), fitted_at: np.zeros(size$1, np.int32), frontier: np.zeros(size$1, np.int32), cleared_in: np.zeros(size$1, np.int64), change: np.zeros(size$1, np.int32), uses_total: uses_total$1});
return $TablePlayer_291($padded_layout_236(words$1), $new_table_290(neighbours$1, paper$1), search$1, bits$1, budget$1, holes$1);
} /* end */);
const $_new_constraint_257 = function (fields$1) {
return $Constraint_246(...fields$1);
};
const $cleared_258 = function (self$1) {
if ((py.eq(self$1.first_click, "opening"))) {
return self$1.shape.neighbours;
}
return np.empty(py.tupled([py.add(self$1.shape.size, 1), 0]), np.int32);
};
const $_check_no_click_259 = py.takes("start first_click method proposals", function (start$1, first_click$1, method$1, proposals$1) {
if ((((start$1 != null)) || (py.ne($one_of_7(first_click$1, "first click", $FIRST_CLICKS_262), "opening")))) {
throw py.raised($InputError_33("A puzzle begins from the givens that are found for it, so it has no start and no first click. Leave those options out."));
}
method$1 = $one_of_7(method$1, "method", py.tupled([...$METHODS_260, "prune"]));
if (((py.notIn(method$1, py.tupled(["auto", "prune"]))) || ((proposals$1 != null)))) {
throw py.raised($InputError_33("A puzzle is made by pruning the givens of a random layout. reject, repair and walk look for a layout that suits a first click, so leave out the method and proposals."));
}
} /* end */);
const $METHODS_260 = py.tupled(["auto", "reject", "repair", "walk"]);
const $check_start_to_make_261 = py.takes("shape start", function (shape$1, start$1) {
if ((py.isinstance(start$1, py.str) && ((py.isIn(start$1, $START_RULES_207)) || !py.bool(shape$1.graph)))) {
return $one_of_7(start$1, "rule for the start called", $START_RULES_207);
}
return (((start$1 == null)) ? shape$1.centre : shape$1.check(start$1, "start"));
} /* end */);
const $FIRST_CLICKS_262 = py.tupled(["opening", "safe"]);
const $proved_by_counting_263 = py.takes("clues total deadline frugal", function (clues$1, total$1, deadline$1, frugal$1 = false) {
let found$1, $1_0;
found$1 = (py.bool($1_0 = $chances_by_cases_292(clues$1, total$1, deadline$1, frugal$1)) ? $1_0 : py.dict([]));
return py.dict(py.gathered((made) => { for (const [cell$2, chance$2] of found$1.items()) if ((py.isIn(chance$2, py.tupled([0, 1])))) made.push([cell$2, (py.eq(chance$2, 1))]); }));
} /* end */);
const $prove_by_total_264 = py.takes("parts total deadline", function (parts$1, total$1, deadline$1) {
let clues$1;
clues$1 = py.gathered((made) => { for (const part$2 of parts$1) for (const clue$2 of part$2.clues) made.push(clue$2); });
return $proved_by_counting_263(clues$1, total$1, deadline$1);
} /* end */);
const $any_layout_265 = py.takes("clues total deadline", function (clues$1, total$1, deadline$1) {
let mines$1, part$1, layout$1, interior$1, left$1, $1_0;
mines$1 = py.set();
for (part$1 of $components_293(clues$1, deadline$1)) {
if ((((layout$1 = $layout_by_counting_266(part$1, $_any_total_294(part$1), deadline$1)) == null))) {
return null;
}
mines$1.update(py.gathered((made) => { for (const cell$2 of layout$1) if ((py.ge(cell$2, 0))) made.push(cell$2); }));
}
if (((total$1 == null))) {
return py.frozenset(mines$1);
}
[interior$1, left$1] = py.unpack(py.tupled([py.sorted(py.sub(py.getattr(total$1, "cells"), $cells_of_249(clues$1))), py.sub(total$1.mines, py.len(mines$1))]), 2);
if ((py.le(0, ($1_0 = left$1)) && py.le($1_0, py.len(interior$1)))) {
return py.frozenset(mines$1).union(py.item(interior$1, py.slice(null, left$1, null)));
}
return $layout_by_counting_266(clues$1, total$1, deadline$1);
} /* end */);
const $layout_by_counting_266 = py.takes("clues total deadline", function (clues$1, total$1, deadline$1) {
let layout$1, found$1, cells$1, mines$1, safe$1;
layout$1 = py.set();
while ((((found$1 = $chances_by_cases_292(clues$1, total$1, deadline$1)) != null))) {
if (!py.bool(clues$1)) {
return py.frozenset(layout$1.union(py.item(py.sorted(py.getattr(total$1, "cells")), py.slice(null, total$1.mines, null))));
}
cells$1 = py.set(py.gathered((made) => { for (const cell$2 of found$1) if ((py.isIn(py.item(found$1, cell$2), py.tupled([0, 1])))) made.push(cell$2); }));
cells$1.add(py.min(py.gathered((made) => { for (const clue$2 of clues$1) made.push(py.min(py.getattr(clue$2, "cells"))); })));
mines$1 = py.set(py.gathered((made) => { for (const cell$2 of cells$1) if ((py.gt(py.item(found$1, cell$2), 0.5))) made.push(cell$2); }));
safe$1 = py.sub(cells$1, mines$1);
layout$1 = py.inPlace(py.or, layout$1, mines$1);
clues$1 = py.gathered((made) => { for (const clue$2 of deadline$1.watch(clues$1)) if (py.bool(py.sub(py.getattr(clue$2, "cells"), cells$1))) made.push(clue$2.given(mines$1, safe$1)); });
total$1 = total$1.given(mines$1, safe$1);
}
return null;
} /* end */);
const $sums_of_267 = function (constraints$1) {
let cells$1, sets$1, separate$1, $1_0;
cells$1 = py.dict(py.gathered((made) => { for (const [name$2, each$2] of constraints$1.items()) if ((py.ne(name$2, -1))) made.push([name$2, py.getattr(each$2, "cells")]); }));
if (!(py.le(4, ($1_0 = py.len(cells$1))) && py.le($1_0, 60))) {
return py.dict([]);
}
sets$1 = [...$_alternate_clues_295(cells$1), ...((py.le(py.len(cells$1), 8)) ? py.combinations(cells$1, 2) : py.tupled([]))];
separate$1 = py.gathered((made) => { for (const names$2 of py.dict.fromkeys(sets$1)) if (((py.gt(py.len(names$2), 1)) && py.bool(py.all((function* () { for (const [a$3, b$3] of py.combinations(names$2, 2)) yield py.item(cells$1, a$3).isdisjoint(py.item(cells$1, b$3)); })())))) made.push(names$2); });
return py.dict(py.gathered((made) => { for (const [place$2, names$2] of py.enumerate(separate$1)) made.push([py.sub(-3, place$2), names$2]); }));
};
const $added_up_268 = function (constraints$1, names$1) {
let terms$1;
terms$1 = py.gathered((made) => { for (const name$2 of names$1) made.push(py.item(constraints$1, name$2)); });
return $Constraint_246($cells_of_249(terms$1), py.sum(py.gathered((made) => { for (const term$2 of terms$1) made.push(term$2.mines); })));
};
const $argue_269 = py.takes("constraints sums is_mine", function (constraints$1, sums$1, is_mine$1) {
let conclusions$1, decided$1, goal$1, link$1;
conclusions$1 = [];
decided$1 = py.dict([]);
while (py.bool((goal$1 = py.dict(py.gathered((made) => { for (const cell$2 of py.sub(is_mine$1.keys(), decided$1.keys())) made.push([cell$2, py.item(is_mine$1, cell$2)]); }))))) {
for (link$1 of $_next_conclusions_296(constraints$1, sums$1, decided$1, goal$1)) {
py.invoke(conclusions$1, "append", link$1);
decided$1 = py.inPlace(py.or, decided$1, py.dict.fromkeys(py.getattr(link$1, "cells"), link$1));
}
}
return conclusions$1;
} /* end */);
const $links_of_270 = function (conclusions$1) {
let links$1, seen$1, link$1;
[links$1, seen$1] = py.unpack(py.tupled([py.list(conclusions$1), py.set(conclusions$1)]), 2);
for (link$1 of links$1) {
links$1 = py.inPlace(py.add, links$1, py.gathered((made) => { for (const premise$2 of link$1.premises) if ((py.notIn(premise$2, seen$1))) made.push(premise$2); }));
seen$1.update(link$1.premises);
}
return links$1;
};
const $Explorer_271 = py.defineClass("Explorer", [], {names: "player works base end", defaults: {}, isTuple: true});
const $cover_272 = kernel("noguess_table_play_cover", "");
const $explore_273 = kernel("noguess_table_explore_explore", "int");
const $OUTCOMES_274 = py.tupled(["no-guess", "needs-guess", "gave-up", "no-start"]);
const $resolve_276 = py.takes("request timeout", function (request$1, timeout$1 = 60.0) {
$refuse_impossible_167(request$1);
if ((py.eq(request$1.method, "auto"))) {
request$1 = py.call(py.replace, [request$1], {method: $_fairest_affordable_297(request$1, timeout$1)});
}
if (((py.eq(request$1.method, "walk")) && ((request$1.proposals == null)))) {
request$1 = py.call(py.replace, [request$1], {proposals: $usual_proposals_298(request$1)});
}
return request$1;
} /* end */);
const $resolve_275 = py.cache($resolve_276, 4096);
const $acceptor_for_277 = py.takes("request tuning", function (request$1, tuning$1 = null) {
if (py.bool(request$1.filters.needs_rating)) {
return $RangeAcceptor_299(request$1, $_BY_TABLE_210);
}
return $_plain_acceptor_301(request$1);
} /* end */);
const $reject_278 = kernel("noguess_batches_reject", "bool");
const $Pruning_279 = py.defineClass("Pruning", [], {names: "order givens counters", defaults: {}, isTuple: true});
const $pack_cells_280 = py.takes("shape numbers", function (shape$1, numbers$1) {
let marked$1;
marked$1 = np.zeros(shape$1.size, np.bool_);
py.setItem(true, marked$1, np.asarray(numbers$1, np.intp));
return $pack_152(shape$1, marked$1.reshape(1, shape$1.height, shape$1.width));
} /* end */);
const $VectorPlayer_281 = py.defineClass("VectorPlayer", [], {names: "layout board stride bits branches witnesses budget paper", defaults: {}, isTuple: true});
const $TiledPlayer_282 = py.defineClass("TiledPlayer", [], {names: "layout tiles bits in_view alone by_table is_torus", defaults: {}, isTuple: true});
const $replayer_283 = function (player$1) {
let words$1, frame$1, reach$1, middle$1, stages$1, new_stages$1, count$1;
if (py.isinstance(player$1, $TiledPlayer_282)) {
[words$1, frame$1] = py.unpack(py.tupled([py.len(py.getattr(player$1.tiles, "cells")), player$1.alone.frame]), 2);
reach$1 = $_reach_303(frame$1.lattice);
middle$1 = np.packbits($_never_called_63(np.ones(py.mul(py.tupled([py.sub(32, py.mul(2, reach$1))]), 2), np.bool_), reach$1), null, "little");
return py.call($TiledReplayer_305, [py.getattr(player$1, "layout"), player$1], {middle: $Cells_304(frame$1, py.invoke(py.int, "from_bytes", middle$1.tobytes(), "little")), known: np.zeros_like(py.getattr(player$1, "layout")), endgame: np.zeros(words$1, np.uint64), remembered: np.zeros(3, np.int64), times: np.zeros(py.mul(64, words$1), np.int32), pencilled: np.zeros(py.tupled([py.len(player$1.bits), 2]), np.int32)});
}
words$1 = player$1.frame.words;
[stages$1, new_stages$1] = py.unpack(py.tupled([$_aligned_306(py.mul(1024, words$1)), $_aligned_306(py.mul(1024, words$1))]), 2);
count$1 = np.zeros(1, np.int64);
return $Replayer_307(py.getattr(player$1, "layout"), player$1, $_aligned_306(words$1), stages$1, count$1, new_stages$1);
};
const $WalkState_284 = py.defineClass("WalkState", [], {names: "spots counters", defaults: {}, isTuple: true});
const $proved_by_285 = function (names$1, constraints$1, analysis$1, prover$1) {
let total$1;
if ((py.le(py.len(names$1), 4))) {
return $proved_by_few_308(constraints$1, py.getattr(analysis$1, "layout"), analysis$1.deadline);
}
total$1 = ((py.eq(py.item(names$1, 0), -1)) ? py.item(constraints$1, 0) : null);
return prover$1.all_proved(py.set((py.bool(total$1) ? py.item(constraints$1, py.slice(1, null, null)) : constraints$1)), total$1);
};
const $_still_needed_286 = py.takes("steps flags shape", function (steps$1, flags$1, shape$1) {
let needed$1, counted$1, counts_all$1, step$1, mines$1;
needed$1 = [];
counted$1 = py.set();
counts_all$1 = false;
for (step$1 of py.reversed(steps$1)) {
mines$1 = py.sub(py.set(py.map(py.getattr(shape$1, "number"), step$1.mine_cells)), flags$1);
if ((py.bool(step$1.safe_cells) || py.bool((py.bool(counts_all$1) ? mines$1 : py.and(mines$1, counted$1))))) {
py.invoke(needed$1, "append", step$1);
counted$1.update(...py.gathered((made) => { for (const clue$2 of step$1.clues) made.push(shape$1.around(shape$1.number(clue$2))); }));
counts_all$1 = py.inPlace(py.or, counts_all$1, step$1.uses_total);
}
}
return py.item(needed$1, py.slice(null, null, (-1)));
} /* end */);
const $_ends_287 = py.takes("value least most", function (value$1, least$1, most$1) {
let ends$1, words$1;
if ((py.isinstance(value$1, py.str) && py.bool(py.invoke(value$1, "strip", ". ")))) {
words$1 = py.gathered((made) => { for (const word$2 of py.invoke(value$1, "split", "..")) made.push(py.invoke(py.invoke(word$2, "strip", ), "lower", )); });
ends$1 = py.gathered((made) => { for (const word$2 of words$1) made.push(((py.bool(py.invoke(word$2, "isdecimal", )) && (py.lt(py.len(word$2), 19))) ? py.int(word$2) : word$2)); });
} else {
ends$1 = (py.isinstance(value$1, py.tuple, py.list) ? py.list(value$1) : [value$1]);
}
if ((py.eq(py.len(ends$1), 1))) {
return py.mul(ends$1, 2);
}
if ((py.ne(py.len(ends$1), 2))) {
throw py.raised($InputError_33(("Cannot read the range " + py.format($brief_32(value$1)) + ". Give one value, or two ends.")));
}
return py.gathered((made) => { for (const [end$2, limit$2] of py.call(py.zip, [ends$1, py.tupled([least$1, most$1])], {strict: true})) made.push(((((end$2 == null)) || (py.isinstance(end$2, py.str) && !py.bool(end$2))) ? limit$2 : end$2)); });
} /* end */);
const $PATTERNS_288 = py.tupled(["1-1", "1-2", "1-2-1", "1-2-2-1"]);
const $Search_289 = py.defineClass("Search", [], {names: "fate excess trail fitted_at frontier cleared_in change uses_total", defaults: {}, isTuple: true});
const $new_table_290 = py.takes("neighbours paper", function (neighbours$1, paper$1 = false) {
let size$1;
size$1 = py.len(neighbours$1);
return py.call($Table_309, [], {neighbours: neighbours$1, kind: np.zeros(size$1, np.uint8), hidden: np.zeros(py.tupled([size$1, 2]), np.int32), queues: np.zeros(py.tupled([3, size$1]), np.int32), queued: np.zeros(size$1, np.uint8), decided: np.zeros(size$1, np.int32), counters: np.zeros(9, np.int64), paper: paper$1});
} /* end */);
const $TablePlayer_291 = py.defineClass("TablePlayer", [], {names: "layout table search bits budget holes", defaults: {}, isTuple: true});
const $chances_by_cases_292 = py.takes("clues total deadline frugal", function (clues$1, total$1, deadline$1, frugal$1 = false) {
let cell$1, cases$1, one$1, other$1, $1_0, $1_1;
try {
return py.call($chances_310, [clues$1, total$1, deadline$1], {frugal: true});
} catch (caught) {
if (py.isinstance(caught, $TangleError_125)) {
cell$1 = py.call(py.max, [py.sorted($cells_of_249(clues$1))], {key: (function (at$2) {
return py.sum(py.gathered((made) => { for (const clue$3 of clues$1) made.push((py.isIn(at$2, py.getattr(clue$3, "cells")))); }));
})});
} else throw caught;
}
cases$1 = py.gathered((made) => { for (const is_mine$2 of py.tupled([false, true])) made.push($_supposing_311(cell$1, is_mine$2, clues$1, total$1, deadline$1)); });
[one$1, other$1] = py.unpack(py.tupled([(py.bool($1_0 = py.item(cases$1, 0)) ? $1_0 : py.item(cases$1, 1)), (py.bool($1_1 = py.item(cases$1, 1)) ? $1_1 : py.item(cases$1, 0))]), 2);
if ((((one$1 == null)) || ((other$1 == null)))) {
return null;
}
return py.dict(py.gathered((made) => { for (const [at$2, chance$2] of one$1.items()) made.push([at$2, ((py.eq(chance$2, py.item(other$1, at$2))) ? chance$2 : 0.5)]); }));
} /* end */);
const $components_293 = function (constraints$1, deadline$1) {
let over$1, constraint$1, cell$1, groups$1, first$1, group$1, reached$1;
over$1 = py.defaultdict(py.list);
for (constraint$1 of deadline$1.watch(constraints$1)) {
for (cell$1 of py.getattr(constraint$1, "cells")) {
py.invoke(py.item(over$1, cell$1), "append", constraint$1);
}
}
groups$1 = [];
for (first$1 of deadline$1.watch(constraints$1)) {
if ((py.le(py.getattr(first$1, "cells"), over$1.keys()))) {
[group$1, reached$1] = py.unpack(py.tupled([py.set([first$1]), py.list(py.getattr(first$1, "cells"))]), 2);
for (cell$1 of deadline$1.watch(reached$1)) {
for (constraint$1 of py.invoke(over$1, "pop", cell$1, py.tupled([]))) {
if ((py.notIn(constraint$1, group$1))) {
group$1.add(constraint$1);
reached$1 = py.inPlace(py.add, reached$1, py.getattr(constraint$1, "cells"));
}
}
}
py.invoke(groups$1, "append", py.frozenset(group$1));
}
}
return py.call(py.sorted, [groups$1], {key: py.len});
};
const $_any_total_294 = function (component$1) {
let cells$1;
cells$1 = $cells_of_249(component$1);
return $Constraint_246(cells$1.union(py.range(py.neg(py.len(cells$1)), 0)), py.len(cells$1));
};
const $_alternate_clues_295 = py.takes("cells", function (cells$1) {
let reached$1, is_odd$1, clue$1, other$1;
reached$1 = [py.min(cells$1)];
is_odd$1 = py.dict([[py.item(reached$1, 0), false]]);
for (clue$1 of reached$1) {
for (other$1 of cells$1) {
if (((py.notIn(other$1, is_odd$1)) && py.bool(py.and(py.item(cells$1, other$1), py.item(cells$1, clue$1))))) {
py.setItem(!py.bool(py.item(is_odd$1, clue$1)), is_odd$1, other$1);
py.invoke(reached$1, "append", other$1);
}
}
}
return py.gathered((made) => { for (const side$2 of py.tupled([false, true])) made.push(py.tuple(py.sorted(py.gathered((made) => { for (const c$3 of is_odd$1) if ((py.eq(py.item(is_odd$1, c$3), side$2))) made.push(c$3); })))); });
} /* end */);
const $_next_conclusions_296 = py.takes("constraints sums decided goal", function (constraints$1, sums$1, decided$1, goal$1) {
let search$1, link$1, effort$1, grouped$1, alike$1, others$1, $1_0, $1_1;
search$1 = function (usable$2) {
return $_Search_313(usable$2, $Budget_312(py.mul(40000, py.add(1, py.floordiv(py.len(constraints$1), 20)))));
};
($1_0 = py.suppress($BudgetSpentError_314)).enter?.();
try {
if (py.bool((link$1 = search$1(constraints$1).chain(decided$1, py.min(py.len(constraints$1), 24), goal$1)))) {
return [link$1];
}
} catch (caught) { if (!$1_0.suppresses?.(caught)) throw caught; } finally { $1_0.exit?.(); }
($1_1 = py.suppress($BudgetSpentError_314)).enter?.();
try {
if ((py.bool(sums$1) && py.bool((link$1 = search$1(py.dict([...constraints$1.items(), ...sums$1.items()])).chain(decided$1, 4, goal$1))))) {
return [link$1];
}
} catch (caught) { if (!$1_1.suppresses?.(caught)) throw caught; } finally { $1_1.exit?.(); }
for (effort$1 of $_EFFORTS_315) {
if (py.bool((link$1 = search$1(constraints$1).refutation(decided$1, effort$1, goal$1)))) {
grouped$1 = $regions_322(py.list(constraints$1.values())).values();
alike$1 = py.next((function* () { for (const cells$2 of grouped$1) if ((py.le(py.getattr(link$1, "cells"), py.set(cells$2)))) yield cells$2; })());
others$1 = py.dict(py.gathered((made) => { for (const cell$2 of alike$1) if (((py.isIn(cell$2, goal$1)) && (py.notIn(cell$2, py.getattr(link$1, "cells"))))) made.push([cell$2, py.item(goal$1, cell$2)]); }));
return [link$1, ...$_for_each_kind_325($Likewise_323, others$1, py.tupled([link$1]))];
}
}
return $_for_each_kind_325($Unargued_326, goal$1, py.tupled([]));
} /* end */);
const $_fairest_affordable_297 = py.takes("request timeout", function (request$1, timeout$1) {
let layout_cost$1, proposal_cost$1, walk_cost$1, effort$1;
if (py.bool($always_rejects_327(request$1))) {
return "reject";
}
[layout_cost$1, proposal_cost$1] = py.unpack($_costs_328(request$1), 2);
walk_cost$1 = py.mul($full_proposals_329(request$1), proposal_cost$1);
effort$1 = py.min(py.max(50000000, py.mul(4, walk_cost$1)), 800000000);
if (py.bool(request$1.filters.every_opening)) {
effort$1 = 800000000;
}
if (py.bool($_pilot_succeeds_330(request$1, py.floordiv(effort$1, layout_cost$1), timeout$1))) {
return "reject";
}
return ((py.le(walk_cost$1, 1000000000)) ? "walk" : "repair");
} /* end */);
const $usual_proposals_298 = function (request$1) {
let shape$1, mines$1, is_roomy$1, each$1, $1_0;
[shape$1, mines$1] = py.unpack(py.tupled([request$1.shape, request$1.mines]), 2);
is_roomy$1 = (py.bool($1_0 = (py.ge(py.min(shape$1.height, shape$1.width), 16))) ? !py.bool(shape$1.holes) : $1_0);
if (((py.ne(shape$1.kind, "grid")) || !py.bool(is_roomy$1) || py.bool(request$1.filters))) {
return $full_proposals_329(request$1);
}
each$1 = py.max(4, py.floordiv(py.mul(11000, py.pow(mines$1, 7)), py.pow(shape$1.cell_count, 7)));
return py.min(py.max(256, py.mul(each$1, mines$1)), $full_proposals_329(request$1));
};
const $Acceptor_300 = py.defineClass("Acceptor", []);
const $RangeAcceptor_299 = py.defineClass("RangeAcceptor", [$Acceptor_300]);
const $_plain_acceptor_302 = function (request$1) {
let method$1, has_vectors$1, $1_0;
method$1 = ((py.eq(request$1.method, "auto")) ? "reject" : request$1.method);
has_vectors$1 = (py.isIn($frame_of_331(request$1.shape), $VECTOR_FRAMES_332.get(method$1, py.tupled([]))));
return $Acceptor_300(request$1, $_tuning_189((py.bool($1_0 = has_vectors$1) ? !py.bool(request$1.filters.every_opening) : $1_0)));
};
const $_plain_acceptor_301 = py.cache($_plain_acceptor_302, 4);
const $_reach_303 = function (lattice$1) {
return ((py.eq(lattice$1, "knight")) ? 2 : 1);
};
const $Cells_304 = py.defineClass("Cells", [], {names: "frame bits", defaults: {}, compared: "frame bits"});
const $TiledReplayer_305 = py.defineClass("TiledReplayer", [], {names: "layout player middle known endgame remembered times pencilled", defaults: {}, isTuple: true});
const $_aligned_306 = function (words$1) {
return np.empty(words$1, np.uint64);
};
const $Replayer_307 = py.defineClass("Replayer", [], {names: "layout player known stages remembered new_stages", defaults: {}, isTuple: true});
const $proved_by_few_308 = function (constraints$1, layout$1, deadline$1) {
let groups$1, proved$1, flipped$1, cells$1, kinds$1, change$1;
groups$1 = py.call(py.sorted, [py.gathered((made) => { for (const constraint$2 of constraints$1) made.push(py.list(py.getattr(constraint$2, "cells"))); })], {key: py.len});
proved$1 = py.dict([]);
flipped$1 = py.set();
for (cells$1 of $regions_322(constraints$1).values()) {
kinds$1 = py.set(py.gathered((made) => { for (const cell$2 of cells$1) made.push((py.isIn(cell$2, layout$1))); }));
if (((py.eq(py.len(kinds$1), 1)) && py.bool(flipped$1.isdisjoint(cells$1)))) {
if (py.bool((change$1 = $find_change_338(py.item(cells$1, 0), groups$1, layout$1, deadline$1)))) {
flipped$1.update(change$1);
} else {
proved$1.update(py.dict.fromkeys(cells$1, py.invoke(kinds$1, "pop", )));
}
}
}
return proved$1;
};
const $Table_309 = py.defineClass("Table", [], {names: "neighbours kind hidden queues queued decided counters paper", defaults: {}, isTuple: true});
const $chances_310 = py.takes("clues total deadline frugal", function (clues$1, total$1, deadline$1, frugal$1 = false) {
let cells$1, shown$1, table$1, found$1, $1_0;
deadline$1.check();
if (!(py.le(0, ($1_0 = total$1.mines)) && py.le($1_0, py.len(py.getattr(total$1, "cells"))))) {
return null;
}
if (!py.bool(py.getattr(total$1, "cells"))) {
return py.dict([]);
}
cells$1 = py.sorted(py.getattr(total$1, "cells"));
shown$1 = np.array(py.add(py.mul([-1], py.len(cells$1)), py.gathered((made) => { for (const clue$2 of clues$1) made.push(clue$2.mines); })), np.int8);
table$1 = $_neighbours_among_339(cells$1, clues$1, deadline$1);
found$1 = $_count_109(table$1, py.partial($_QuickSpace_120, table$1), shown$1, total$1.mines, deadline$1, frugal$1);
return (((found$1 == null)) ? null : py.dict(py.call(py.zip, [cells$1, found$1.tolist()], {strict: false})));
} /* end */);
const $_supposing_311 = py.takes("cell is_mine clues total deadline", function (cell$1, is_mine$1, clues$1, total$1, deadline$1) {
let mines$1, safe$1, left$1, found$1;
mines$1 = (py.bool(is_mine$1) ? py.set([cell$1]) : py.set());
safe$1 = py.sub(py.set([cell$1]), mines$1);
left$1 = py.gathered((made) => { for (const clue$2 of clues$1) made.push(clue$2.given(mines$1, safe$1)); });
if (!py.bool(py.all((function* () { let $2_0;
for (const clue$2 of left$1) yield (py.le(0, ($2_0 = clue$2.mines)) && py.le($2_0, py.len(py.getattr(clue$2, "cells")))); })()))) {
return null;
}
found$1 = $chances_by_cases_292(py.gathered((made) => { for (const c$2 of left$1) if (py.bool(py.getattr(c$2, "cells"))) made.push(c$2); }), total$1.given(mines$1, safe$1), deadline$1);
return (((found$1 == null)) ? null : py.or(found$1, py.dict([[cell$1, py.int(is_mine$1)]])));
} /* end */);
const $Budget_312 = py.defineClass("Budget", []);
const $_Search_313 = py.defineClass("_Search", [], {names: "constraints budget", defaults: {}, compared: "constraints budget"});
const $BudgetSpentError_314 = py.defineClass("BudgetSpentError", [py.Exception]);
const $_Effort_317 = py.defineClass("_Effort", [], {names: "depth splits", defaults: {}, isTuple: true});
const $part_316 = py.restored($_Effort_317, [1, 0]);
const $part_318 = py.restored($_Effort_317, [3, 0]);
const $part_319 = py.restored($_Effort_317, [8, 0]);
const $part_320 = py.restored($_Effort_317, [3, 1]);
const $part_321 = py.restored($_Effort_317, [2, 2]);
const $_EFFORTS_315 = py.tupled([$part_316, $part_318, $part_319, $part_320, $part_321]);
const $regions_322 = function (constraints$1) {
let places$1, place$1, constraint$1, cell$1, grouped$1;
places$1 = py.dict([]);
for ([place$1, constraint$1] of py.enumerate(constraints$1)) {
for (cell$1 of py.getattr(constraint$1, "cells")) {
py.setItem(py.tupled([...places$1.get(cell$1, py.tupled([])), place$1]), places$1, cell$1);
}
}
grouped$1 = py.dict([]);
for (cell$1 of py.sorted(places$1)) {
py.invoke(grouped$1.setdefault(py.item(places$1, cell$1), []), "append", cell$1);
}
return grouped$1;
};
const $Link_324 = py.defineClass("Link", [], {names: "cells is_mine count constraint premises length", defaults: {premises: () => $member_180, length: () => 1}, compared: ""});
const $Likewise_323 = py.defineClass("Likewise", [$Link_324]);
const $_for_each_kind_325 = py.takes("reason is_mine premises", function (reason$1, is_mine$1, premises$1) {
let kinds$1;
kinds$1 = py.dict(py.gathered((made) => { for (const kind$2 of $_KINDS_340) made.push([kind$2, py.frozenset(py.gathered((made) => { for (const cell$3 of is_mine$1) if ((py.eq(py.item(is_mine$1, cell$3), kind$2))) made.push(cell$3); }))]); }));
return py.gathered((made) => { for (const [kind$2, cells$2] of kinds$1.items()) if (py.bool(cells$2)) made.push(reason$1(cells$2, kind$2, py.len(cells$2), -2, premises$1)); });
} /* end */);
const $Unargued_326 = py.defineClass("Unargued", [$Link_324]);
const $always_rejects_327 = function (request$1) {
let is_preset$1, $1_0, $1_1, $1_2;
is_preset$1 = (py.bool($1_0 = (py.isIn(py.tupled([request$1.shape, request$1.mines]), $_PRESETS_341))) ? !py.bool(request$1.filters) : $1_0);
return (py.bool($1_2 = (py.eq(request$1.method, "reject"))) ? $1_2 : (py.bool($1_1 = (py.eq(request$1.method, "auto"))) ? is_preset$1 : $1_1));
};
const $_costs_328 = function (request$1) {
let shape$1, is_framed$1, in_tiles$1, each$1, layout_cost$1, $1_0;
shape$1 = request$1.shape;
is_framed$1 = (py.bool($1_0 = !py.bool(shape$1.graph)) ? $can_be_framed_346(shape$1.kind, shape$1.height, shape$1.width) : $1_0);
in_tiles$1 = !(py.bool(is_framed$1) || py.bool(shape$1.graph) || (py.eq(shape$1.kind, "torus")));
each$1 = (py.bool(is_framed$1) ? 1 : (py.bool(in_tiles$1) ? 3 : 8));
layout_cost$1 = py.mul(py.max(shape$1.size, 256), each$1);
if (py.bool(request$1.filters.needs_rating)) {
return py.tupled([layout_cost$1, py.mul(layout_cost$1, 8)]);
}
if ((py.bool(in_tiles$1) && (py.le(request$1.mines, py.mul(0.23, shape$1.cell_count))))) {
return py.tupled([layout_cost$1, py.min(layout_cost$1, 8000)]);
}
return py.tupled([layout_cost$1, layout_cost$1]);
};
const $full_proposals_329 = function (request$1) {
let size$1, mines$1, each$1;
[size$1, mines$1] = py.unpack(py.tupled([request$1.shape.cell_count, request$1.mines]), 2);
each$1 = py.max(8, py.floordiv(py.mul(500, py.pow(mines$1, 3)), py.pow(size$1, 3)));
return py.max(256, py.mul(each$1, py.min(mines$1, py.sub(size$1, mines$1))));
};
const $_pilot_succeeds_330 = py.takes("request candidates timeout", function (request$1, candidates$1, timeout$1) {
let rejector$1, layouts$1, starts$1, made$1;
rejector$1 = $Rejector_240(request$1, 0);
layouts$1 = np.empty(py.tupled([4, $word_count_195(request$1.shape)]), np.uint64);
starts$1 = np.empty(4, np.int32);
made$1 = rejector$1.fill(0, layouts$1, starts$1, $Deadline_22(timeout$1), candidates$1);
if (((py.lt(made$1, 4)) && (py.le(rejector$1.candidates, candidates$1)))) {
throw py.raised($GaveUpError_75(("Gave up on " + py.format(request$1) + " after " + py.format(timeout$1, ("g")) + " s, while choosing a method. Name a method, or allow a longer timeout.")));
}
return (py.le(rejector$1.candidates, candidates$1));
} /* end */);
const $frame_of_331 = py.takes("shape", function (shape$1) {
return (py.bool(shape$1.graph) ? null : $frame_for_347(shape$1.kind, shape$1.height, shape$1.width));
} /* end */);
const $Frame_334 = py.defineClass("Frame", [], {names: "rows columns lattice period", defaults: {lattice: () => "grid", period: () => null}, isTuple: true});
const $part_333 = py.restored($Frame_334, [16, 16, "grid", null]);
const $part_335 = py.restored($Frame_334, [16, 32, "grid", null]);
const $part_336 = py.restored($Frame_334, [32, 32, "grid", null]);
const $part_337 = py.restored($Frame_334, [16, 32, "grid", null]);
const $VECTOR_FRAMES_332 = py.dict([["reject", py.tupled([$part_333, $part_335, $part_336])], ["walk", py.tupled([$part_337])]]);
const $find_change_338 = py.takes("cell groups layout deadline", function (cell$1, groups$1, layout$1, deadline$1) {
let groups_of$1, place$1, group$1, other$1, change$1, barred$1, on_path$1, flip$1;
groups_of$1 = py.dict.fromkeys(py.tupled([cell$1]), 0);
for ([place$1, group$1] of py.enumerate(groups$1)) {
for (other$1 of group$1) {
py.setItem(py.or(groups_of$1.get(other$1, 0), py.lshift(1, place$1)), groups_of$1, other$1);
}
}
change$1 = [];
barred$1 = py.set([cell$1]);
on_path$1 = py.set();
flip$1 = function (cell$2, excess$2) {
let gain$2, bits$2, broken$2, choices$2, tried$2, other$2;
[gain$2, bits$2] = py.unpack(py.tupled([((py.isIn(cell$2, layout$1)) ? (-1) : 1), py.item(groups_of$1, cell$2)]), 2);
excess$2 = py.tuple(py.gathered((made) => { for (const [at$3, mines$3] of py.enumerate(excess$2)) made.push(py.add(mines$3, py.mul(gain$2, py.and(py.rshift(bits$2, at$3), 1)))); }));
if ((py.isIn(excess$2, on_path$1))) {
return false;
}
py.invoke(change$1, "append", cell$2);
if (!py.bool(py.any(excess$2))) {
return true;
}
on_path$1.add(excess$2);
broken$2 = py.next((function* () { for (const [at$3, mines$3] of py.enumerate(excess$2)) if (py.bool(mines$3)) yield at$3; })());
choices$2 = py.gathered((made) => { for (const other$3 of py.item(groups$1, broken$2)) if (((py.eq((py.isIn(other$3, layout$1)), (py.gt(py.item(excess$2, broken$2), 0)))) && (py.notIn(other$3, barred$1)))) made.push(other$3); });
tried$2 = py.set();
for (other$2 of choices$2) {
barred$1.add(other$2);
if ((py.notIn(py.item(groups_of$1, other$2), tried$2))) {
tried$2.add(py.item(groups_of$1, other$2));
if (py.bool(flip$1(other$2, excess$2))) {
return true;
}
}
}
if ((py.gt(py.len(change$1), 4))) {
deadline$1.check();
}
barred$1.difference_update(choices$2);
py.invoke(on_path$1, "remove", excess$2);
py.invoke(change$1, "pop", );
return false;
};
return (py.bool(flip$1(cell$1, py.mul(py.tupled([0]), py.len(groups$1)))) ? change$1 : null);
} /* end */);
const $_neighbours_among_339 = py.takes("cells clues deadline", function (cells$1, clues$1, deadline$1) {
let around$1, place$1, clue$1, cell$1, spare$1, most$1, table$1;
around$1 = py.dict([]);
for ([place$1, clue$1] of py.enumerate(deadline$1.watch(clues$1), py.len(cells$1))) {
py.setItem(py.sorted(py.gathered((made) => { for (const cell$2 of py.getattr(clue$1, "cells")) made.push(py.bisect_left(cells$1, cell$2)); })), around$1, place$1);
for (cell$1 of py.item(around$1, place$1)) {
py.invoke(around$1.setdefault(cell$1, []), "append", place$1);
}
}
[spare$1, most$1] = py.unpack(py.tupled([py.add(py.len(cells$1), py.len(clues$1)), py.max([1, ...py.map(py.len, around$1.values())])]), 2);
table$1 = np.full(py.tupled([py.add(spare$1, 1), most$1]), spare$1, np.int32);
if (py.bool(around$1)) {
py.setItem(py.gathered((made) => { for (const row$2 of around$1.values()) made.push(py.add(row$2, py.mul([spare$1], py.sub(most$1, py.len(row$2))))); }), table$1, py.list(around$1));
}
return table$1;
} /* end */);
const $_KINDS_340 = py.tupled([true, false]);
const $part_342 = py.restored($Shape_44, [16, 16, "grid", null, $holes_45]);
const $part_343 = py.restored($Shape_44, [30, 16, "grid", null, $holes_45]);
const $part_344 = py.restored($Shape_44, [30, 20, "grid", null, $holes_45]);
const $part_345 = py.restored($Shape_44, [9, 9, "grid", null, $holes_45]);
const $_PRESETS_341 = py.frozenset([py.tupled([$part_342, 40]), py.tupled([$part_343, 99]), py.tupled([$part_344, 130]), py.tupled([$part_345, 10])]);
const $can_be_framed_346 = py.takes("lattice height width", function (lattice$1, height$1, width$1) {
let is_narrow_torus$1, $1_0, $1_1;
is_narrow_torus$1 = (py.bool($1_0 = (py.eq(lattice$1, "torus"))) ? (py.lt(py.min(height$1, width$1), 5)) : $1_0);
return (py.bool($1_1 = (py.le(py.max(height$1, width$1), 64))) ? !py.bool(is_narrow_torus$1) : $1_1);
} /* end */);
const $frame_for_347 = py.takes("lattice height width", function (lattice$1, height$1, width$1) {
let frame$1;
if (py.bool($can_be_framed_346(lattice$1, height$1, width$1))) {
for (frame$1 of $_every_frame_348()) {
if (((py.eq(frame$1.lattice, lattice$1)) && (py.ge(frame$1.rows, height$1)) && (py.ge(py.getattr(frame$1, "columns"), width$1)))) {
return ((py.eq(lattice$1, "torus")) ? py.call(py.getattr(frame$1, "_replace"), [], {period: py.tupled([height$1, width$1])}) : frame$1);
}
}
}
return null;
} /* end */);
const $_every_frame_348 = function () {
return $FRAMES_349;
};
const $part_350 = py.restored($Frame_334, [16, 16, "grid", null]);
const $part_351 = py.restored($Frame_334, [16, 32, "grid", null]);
const $part_352 = py.restored($Frame_334, [32, 16, "grid", null]);
const $part_353 = py.restored($Frame_334, [32, 32, "grid", null]);
const $part_354 = py.restored($Frame_334, [32, 64, "grid", null]);
const $part_355 = py.restored($Frame_334, [64, 64, "grid", null]);
const $part_356 = py.restored($Frame_334, [16, 32, "torus", null]);
const $part_357 = py.restored($Frame_334, [32, 32, "torus", null]);
const $part_358 = py.restored($Frame_334, [16, 32, "hex", null]);
const $part_359 = py.restored($Frame_334, [32, 32, "hex", null]);
const $part_360 = py.restored($Frame_334, [16, 32, "knight", null]);
const $part_361 = py.restored($Frame_334, [32, 32, "knight", null]);
const $part_362 = py.restored($Frame_334, [64, 64, "torus", null]);
const $FRAMES_349 = py.tupled([$part_350, $part_351, $part_352, $part_353, $part_354, $part_355, $part_356, $part_357, $part_358, $part_359, $part_360, $part_361, $part_362]);
const $ChangeSearch_363 = py.defineClass("ChangeSearch", []);
const $member_364 = py.frozenset([]);
const $live_clues_365 = function (table$1) {
let clues$1, around$1, rows$1;
clues$1 = np.flatnonzero(py.and((py.eq(table$1.kind, 2)), py.call(py.getattr(table$1.hidden, "any"), [], {axis: 1})));
around$1 = py.item(table$1.neighbours, clues$1);
rows$1 = np.where((py.le(py.item(table$1.kind, around$1), 1)), around$1, -1).tolist();
return py.gathered((made) => { for (const [row$2, mines$2] of py.call(py.zip, [rows$1, py.item(table$1.hidden, py.tupled([clues$1, 1])).tolist()], {strict: true})) made.push($Constraint_246(py.sub(py.frozenset(row$2), py.set([-1])), mines$2)); });
};
const $is_tiled_366 = py.takes("shape", function (shape$1) {
let $1_0;
return (py.bool($1_0 = !(py.bool(shape$1.graph) || py.bool($frame_of_331(shape$1)))) ? (py.gt(py.max(shape$1.height, shape$1.width), 32)) : $1_0);
} /* end */);
const $vector_player_367 = py.takes("frame cells stride bits budget uses_total paper", function (frame$1, cells$1, stride$1, bits$1, budget$1, uses_total$1 = true, paper$1 = false) {
let board$1, sets$1, branches$1, witnesses$1, layout$1;
board$1 = $Cells_304(frame$1, py.invoke(py.int, "from_bytes", cells$1.tobytes(), "little"));
if ((py.lt(stride$1, py.getattr(frame$1, "columns")))) {
[board$1, bits$1] = py.unpack(py.tupled([$_never_called_63(board$1, cells$1, stride$1), py.add(bits$1, py.mul(py.floordiv(bits$1, stride$1), py.sub(py.getattr(frame$1, "columns"), stride$1)))]), 2);
}
sets$1 = $_aligned_306(py.mul(py.mul(2, frame$1.words), py.len(bits$1)));
branches$1 = $Branches_383(sets$1, np.empty(py.len(bits$1), np.int64), uses_total$1);
witnesses$1 = $_aligned_306(py.mul(frame$1.words, py.add(py.len(bits$1), 1)));
layout$1 = $_aligned_306(frame$1.words);
py.setItem(0, layout$1, py.slice(null, null, null));
return $VectorPlayer_281(layout$1, board$1, stride$1, bits$1, branches$1, witnesses$1, budget$1, paper$1);
} /* end */);
const $start_text_368 = py.takes("start", function (start$1) {
return (py.isinstance(start$1, py.str) ? start$1 : (py.format(py.item(start$1, 0)) + "," + py.format(py.item(start$1, 1))));
} /* end */);
const $_SatTooSlowError_369 = py.defineClass("_SatTooSlowError", [py.Exception]);
const $CountedComponent_370 = py.defineClass("CountedComponent", []);
const $_is_371 = py.takes("count", function (count$1) {
return ((py.eq(count$1, 1)) ? "is" : "are");
} /* end */);
const $_range_of_372 = function (link$1) {
let size$1;
size$1 = py.len(py.getattr(link$1, "cells"));
return (py.bool(link$1.is_mine) ? py.tupled([py.getattr(link$1, "count"), size$1]) : py.tupled([0, py.sub(size$1, py.getattr(link$1, "count"))]));
};
const $Refutation_373 = py.defineClass("Refutation", [$Link_324]);
const $_other_cells_374 = py.takes("count", function (count$1) {
return ((py.eq(count$1, 1)) ? "one other cell" : (py.format(count$1) + " other cells"));
} /* end */);
const $deal_375 = kernel("noguess_generating_puzzles_deal", "");
const $prune_376 = kernel("noguess_generating_puzzles_prune", "int");
const $EveryOpening_377 = py.defineClass("EveryOpening", [], {names: "layout from_start from_openings", defaults: {}, isTuple: true});
const $DIFFICULTY_AT_378 = py.dict([[1, "easy"], [2, "medium"], [3, "hard"], [4, "hard"], [5, "extreme"]]);
const $Ranges_379 = py.defineClass("Ranges", [], {names: "least_depth most_depth least_bbbv most_bbbv no_total least_score most_score patterns least_patterns", defaults: {}, isTuple: true});
const $RatingEngine_380 = py.defineClass("RatingEngine", []);
const $ScoringEngine_381 = py.defineClass("ScoringEngine", []);
const $Bounds_382 = py.defineClass("Bounds", []);
const $Branches_383 = py.defineClass("Branches", [], {names: "sets fitted_at uses_total", defaults: {}, isTuple: true});
const $_are_384 = py.takes("count is_mine", function (count$1, is_mine$1) {
return (py.format($_is_371(count$1)) + " " + py.format((!py.bool(is_mine$1) ? "safe" : ((py.eq(count$1, 1)) ? "a mine" : "mines"))));
} /* end */);
const $_Claim_385 = py.defineClass("_Claim", [], {names: "cells least most place", defaults: {}, isTuple: true});
const $_shortened_386 = function (text$1) {
let lists$1, longest$1, $1_0;
while (((py.ge(py.invoke(text$1, "count", " "), 60)) && py.bool((lists$1 = py.list($_LIST_396.finditer(text$1)))))) {
longest$1 = py.call(py.max, [lists$1], {key: (function (each$2) {
return py.len(py.item(each$2, 0));
})});
text$1 = py.invoke(text$1, "replace", py.item(longest$1, 0), (py.format(py.add(py.invoke(py.item(longest$1, 0), "count", "("), py.int((py.bool($1_0 = py.item(longest$1, 1)) ? $1_0 : 0)))) + " cells"));
}
return text$1;
};
const $_capital_387 = function (text$1) {
return py.add(py.invoke(py.item(text$1, py.slice(null, 1, null)), "upper", ), py.item(text$1, py.slice(1, null, null)));
};
const $Part_388 = py.defineClass("Part", [], {names: "text clues uses_total cells at_least at_most group rests_on supposing", defaults: {group: () => null, rests_on: () => $member_180, supposing: () => $member_180}, compared: "text clues uses_total cells at_least at_most group rests_on supposing"});
const $repair_389 = kernel("noguess_generating_repair_repair", "int");
const $every_opening_works_390 = py.takes("engine shape layout deadline", function (engine$1, shape$1, layout$1, deadline$1) {
let mines$1, is_zero$1, works$1, covered$1, explorer$1, zero$1, outcome$1, _$1;
mines$1 = py.item($unpack_154(shape$1, py.item(layout$1, null)), 0);
is_zero$1 = py.and(py.and((py.eq(shape$1.count_around(mines$1), 0)), py.invert(mines$1)).ravel(), py.invert(shape$1.is_hole));
[works$1, covered$1] = py.unpack(py.tupled([np.zeros(shape$1.size, np.bool_), np.ones(shape$1.size, np.bool_)]), 2);
explorer$1 = $FastExplorer_182(engine$1, layout$1, works$1, deadline$1);
for (zero$1 of np.flatnonzero(is_zero$1).tolist()) {
if (py.bool(py.item(covered$1, zero$1))) {
deadline$1.check();
[outcome$1, _$1] = py.unpack(explorer$1.play(zero$1), 2);
if (((outcome$1 === "gave-up"))) {
throw py.raised($GaveUpError_75);
}
if (((outcome$1 === "needs-guess"))) {
return false;
}
py.setItem(true, works$1, zero$1);
$reveal_203(shape$1, is_zero$1, covered$1, zero$1);
}
}
return true;
} /* end */);
const $empty_table_391 = py.takes("count", function (count$1) {
return np.zeros(py.tupled([count$1, py.add(8, 1)]), np.int32);
} /* end */);
const $Supposition_392 = py.defineClass("Supposition", [$Link_324]);
const $find_efforts_393 = kernel("noguess_rating_batches_find_efforts", "int int");
const $TableScorer_394 = py.defineClass("TableScorer", [], {names: "rater effort grid covers is_zero is_seen counters", defaults: {}, isTuple: true});
const $hand_in_395 = py.takes("table cells", function (table$1, cells$1) {
let $1_0, $1_1;
[$1_0, $1_1] = py.unpack(py.tupled([cells$1, py.len(cells$1)]), 2); py.setItem($1_0, table$1.queues, py.tupled([2, py.slice(null, py.len(cells$1), null)])); py.setItem($1_1, table$1.counters, 2);
py.setItem(py.inPlace(py.or, py.item(table$1.queued, cells$1), py.lshift(1, 2)), table$1.queued, cells$1);
} /* end */);
const $_LIST_396 = py.compile("\\(\\d+,\\d+\\)(?:, \\(\\d+,\\d+\\))+ and (?:\\(\\d+,\\d+\\)|(\\d+) other cells)");
const $as_rows_397 = function (givens$1) {
return np.ascontiguousarray(((py.eq(givens$1.ndim, 1)) ? py.item(givens$1, py.tupled([py.slice(null, null, null), null])) : givens$1), np.int32);
};
const $screen_398 = kernel("noguess_batches_screen", "int");
const $_sum_399 = function (terms$1) {
return py.add(py.mul((py.format(py.invoke(" + ", "join", py.map(py.str, terms$1))) + " = "), (py.gt(py.len(terms$1), 1))), py.str(py.sum(terms$1)));
};
const $remember_400 = function (replayer$1) {
let $1_0, $1_1;
[$1_0, $1_1] = py.unpack(py.tupled([py.getattr(replayer$1, "layout"), 0]), 2); py.setItem($1_0, replayer$1.known, py.slice(null, null, null)); py.setItem($1_1, replayer$1.remembered, 0);
};
const $walk_401 = kernel("noguess_generating_walk_walk", "int");
const $EffortFilter_402 = py.defineClass("EffortFilter", [], {names: "layout other scorer words ranges is_scored", defaults: {}, isTuple: true});
const $VectorRater_403 = py.defineClass("VectorRater", [], {names: "player tally scratch", defaults: {}, isTuple: true});
const $RangeFilter_404 = py.defineClass("RangeFilter", [], {names: "layout rater ranges facts steps_unplayed", defaults: {}, isTuple: true});
const $score_play_405 = kernel("noguess_rating_batches_score_play", "int bool");
const $score_measures_406 = kernel("noguess_rating_batches_score_measures", "int");
const $rater_for_407 = py.takes("player tells_total", function (player$1, tells_total$1 = true) {
let tally$1, sets$1, choices$1, size$1, degree$1, most_flips$1, groups$1, round$1;
if (py.isinstance(player$1, $TiledPlayer_282)) {
return $_never_called_63(player$1, tells_total$1);
}
tally$1 = np.zeros(4, np.int64);
if (py.isinstance(player$1, $VectorPlayer_281)) {
sets$1 = py.max(py.mul(4, 3), py.mul(2, 8));
choices$1 = np.empty(py.mul(sets$1, player$1.frame.words), np.uint64);
return $VectorRater_403(player$1, tally$1, $Scratch_411(player$1.branches, choices$1, tally$1, player$1.paper, tells_total$1));
}
[size$1, degree$1] = py.unpack(player$1.table.neighbours.shape, 2);
most_flips$1 = py.mul(2, py.add(py.mul(4, degree$1), 1));
groups$1 = py.call($Groups_412, [], {free: np.zeros(32, np.int64), flips: np.zeros(32, np.int64), excess: np.zeros(4, np.int64), trail: np.zeros(py.tupled([py.add(most_flips$1, 32), 2]), np.int64)});
round$1 = py.call($Round_413, [], {counters: np.zeros(4, np.int64), left: np.zeros(2, np.int64), interior: np.zeros(2, np.int64), frontier: np.zeros(size$1, np.int32), shared: np.zeros(py.tupled([size$1, 2]), np.int32), signature: np.zeros(size$1, np.uint8), flipped: np.zeros(most_flips$1, np.int32), options: np.zeros(py.tupled([4, py.mul(most_flips$1, degree$1)]), np.int32), untried: np.zeros(py.add(4, 1), np.int64), groups: groups$1, tells_total: tells_total$1});
return $TableRater_414(player$1, tally$1, round$1);
} /* end */);
const $Grid_408 = py.defineClass("Grid", [], {names: "width height wraps", defaults: {}, isTuple: true});
const $scorer_for_409 = py.takes("player tells_total grid", function (player$1, tells_total$1, grid$1) {
let rater$1, effort$1, size$1, degree$1, covers$1, is_zero$1, is_seen$1, counters$1;
rater$1 = $rater_for_407((py.isinstance(player$1, $TiledPlayer_282) ? player$1.by_table : player$1), tells_total$1);
effort$1 = np.zeros(5, np.int64);
if (py.isinstance(rater$1, $VectorRater_403)) {
return $VectorScorer_415(rater$1, effort$1);
}
py.assert(py.isinstance(rater$1, $TableRater_414));
[size$1, degree$1] = py.unpack(rater$1.player.table.neighbours.shape, 2);
covers$1 = py.call($Covers_416, [], {counted: np.zeros(py.mul(8, degree$1), np.int32), chosen: np.zeros(py.tupled([8, 2]), np.int64), times: np.zeros(size$1, np.int64)});
[is_zero$1, is_seen$1] = py.unpack(np.zeros(py.tupled([2, size$1]), np.bool_), 2);
counters$1 = np.zeros(2, np.int64);
return $TableScorer_394(rater$1, effort$1, grid$1, covers$1, is_zero$1, is_seen$1, counters$1);
} /* end */);
const $_worth_410 = py.takes("links", function (links$1) {
return py.tupled([py.sum(py.gathered((made) => { for (const link$2 of links$1) made.push(py.getattr(link$2, "count")); })), py.neg(py.sum(py.gathered((made) => { for (const link$2 of links$1) made.push(link$2.length); })))]);
} /* end */);
const $Scratch_411 = py.defineClass("Scratch", [], {names: "branches choices tally paper tells_total", defaults: {}, isTuple: true});
const $Groups_412 = py.defineClass("Groups", [], {names: "free flips excess trail", defaults: {}, isTuple: true});
const $Round_413 = py.defineClass("Round", [], {names: "counters left interior frontier shared signature flipped options untried groups tells_total", defaults: {}, isTuple: true});
const $TableRater_414 = py.defineClass("TableRater", [], {names: "player tally round", defaults: {}, isTuple: true});
const $VectorScorer_415 = py.defineClass("VectorScorer", [], {names: "rater effort", defaults: {}, isTuple: true});
const $Covers_416 = py.defineClass("Covers", [], {names: "counted chosen times", defaults: {}, isTuple: true});
const $facts_for_417 = py.takes("neighbours bits holes", function (neighbours$1, bits$1, holes$1) {
let size$1;
size$1 = py.len(neighbours$1);
return py.call($CellFacts_418, [], {neighbours: neighbours$1.view(np.uint32), bits: bits$1.view(np.uint32), kind: np.zeros(size$1, np.uint8), numbers: np.zeros(size$1, np.uint8), region: np.zeros(size$1, np.int32), queue: np.zeros(size$1, np.uint32), units: np.zeros(size$1, np.int32), holes: holes$1});
} /* end */);
const $CellFacts_418 = py.defineClass("CellFacts", [], {names: "neighbours bits kind numbers region queue units holes", defaults: {}, isTuple: true});
const $zini_state_for_419 = py.takes("width height degree", function (width$1, height$1, degree$1) {
let cells$1, rank_bits$1;
cells$1 = py.call(np.arange, [py.mul(width$1, height$1)], {dtype: np.int32});
rank_bits$1 = py.invoke(py.len(cells$1), "bit_length", );
return py.call($ZiniState_421, [], {by_column: cells$1.reshape(height$1, width$1).T.flatten().view(np.uint32), rank: cells$1.reshape(width$1, height$1).T.flatten(), premium: np.zeros(py.add(py.len(cells$1), 1), np.int32), done: np.zeros(py.add(py.len(cells$1), 1), np.bool_), offers: $bit_tree_420(py.lshift(py.add(degree$1, 1), rank_bits$1)), rank_bits: rank_bits$1});
} /* end */);
const $bit_tree_420 = function (limit$1) {
let lengths$1;
lengths$1 = [py.neg(py.floordiv(py.neg(limit$1), 64))];
while ((py.gt(py.item(lengths$1, (-1)), 1))) {
py.invoke(lengths$1, "append", py.neg(py.floordiv(py.neg(py.item(lengths$1, (-1))), 64)));
}
return $BitTree_422(np.zeros(py.sum(lengths$1), np.uint64), py.call(np.cumsum, [[0, ...py.item(lengths$1, py.slice(null, (-1), null))]], {dtype: np.int64}));
};
const $ZiniState_421 = py.defineClass("ZiniState", [], {names: "by_column rank premium done offers rank_bits", defaults: {}, isTuple: true});
const $BitTree_422 = py.defineClass("BitTree", [], {names: "words levels", defaults: {}, isTuple: true});
py.addMembers($Board_17, {
__post_init__: function () {
let given$1, self$1 = this;
if (((py.getattr(self$1, "start") != null))) {
py.invoke(py.object, "__setattr__", self$1, "start", self$1._safe_cell(py.getattr(self$1, "start"), "start"));
}
if (((py.getattr(self$1, "given") != null))) {
if (((py.getattr(self$1, "start") != null))) {
throw py.raised($InputError_33("A board has a start or given cells, and cannot have both."));
}
given$1 = py.set(py.gathered((made) => { for (const cell$2 of py.getattr(self$1, "given")) made.push(self$1._safe_cell(cell$2, "given cell")); }));
py.invoke(py.object, "__setattr__", self$1, "given", py.tuple(py.sorted(given$1)));
} else {
if ((py.bool(self$1.paper) || !py.bool(self$1.tells_total))) {
throw py.raised($InputError_33("A puzzle needs given cells. Pass given: [[row, column], ...]."));
}
}
},
__str__: function () {
let self$1 = this;
return py.invoke("\n", "join", self$1.rows);
},
from_rows: py.classmethod(py.takes("rows start shape paper tells_total", function (rows$1, start$1 = null, shape$1 = "grid", paper$1 = false, tells_total$1 = true) {
let checked$1, codes$1, board$1, cls$1 = this;
[checked$1, codes$1] = py.unpack($shaped_codes_150(rows$1, "*.", shape$1), 2);
$check_numbers_151(codes$1, (py.eq(codes$1, 42)), checked$1);
board$1 = cls$1(checked$1, $pack_152(checked$1, py.item((py.eq(codes$1, 42)), null)).tobytes(), null);
return $beginning_at_153(board$1, start$1, paper$1, tells_total$1);
} /* end */)),
height: py.property(function () {
let self$1 = this;
return self$1._shape.height;
}),
index: py.property(function () {
let self$1 = this;
return (py.bool(self$1._origin) ? py.getattr(self$1._origin, "index") : null);
}),
layout: py.property(function () {
let layout$1, self$1 = this;
layout$1 = py.item($unpack_154(self$1._shape, py.item($words_of_147(self$1), null)), 0);
return layout$1;
}),
mines: py.property(function () {
let self$1 = this;
return py.invoke(py.invoke(py.int, "from_bytes", self$1._packed, "little"), "bit_count", );
}),
numbers: py.property(function () {
let layout$1, numbers$1, self$1 = this;
layout$1 = py.getattr(self$1, "layout");
numbers$1 = np.where(layout$1, np.int8((-1)), self$1._shape.count_around(layout$1).view(np.int8));
if (py.bool(self$1._shape.holes)) {
py.setItem(-2, numbers$1, py.invert(self$1.outline));
}
return numbers$1;
}),
rows: py.property(function () {
let self$1 = this;
return $to_rows_157($with_holes_156($from_numbers_155(self$1.numbers, 42), self$1._shape));
}),
seed: py.property(function () {
let self$1 = this;
return (py.bool(self$1._origin) ? self$1._origin.seed : null);
}),
shape: py.property(function () {
let self$1 = this;
return self$1._shape.argument;
}),
width: py.property(function () {
let self$1 = this;
return self$1._shape.width;
}),
with_start: py.takes("start", function (start$1) {
let rules$1, moved$1, self$1 = this;
rules$1 = (((start$1 == null)) ? $GAME_158 : $rules_of_146(self$1));
moved$1 = $beginning_at_153(self$1, start$1, ...rules$1);
return ((py.eq(py.tupled([py.getattr(moved$1, "start"), py.getattr(moved$1, "given")]), py.tupled([py.getattr(self$1, "start"), py.getattr(self$1, "given")]))) ? self$1 : moved$1);
} /* end */),
_safe_cell: py.takes("cell role", function (cell$1, role$1) {
let row$1, column$1, byte$1, bit$1, self$1 = this;
[row$1, column$1] = py.unpack(self$1._shape.check(cell$1, role$1), 2);
[byte$1, bit$1] = py.unpack(py.divmod(py.add(py.mul(row$1, $stride_211(self$1._shape)), column$1), 8), 2);
if (py.bool(py.and(py.rshift(py.item(self$1._packed, byte$1), bit$1), 1))) {
throw py.raised($InputError_33(("The " + py.format(role$1) + " " + py.format(row$1) + "," + py.format(column$1) + " is on a mine. Pick a safe cell.")));
}
return py.tupled([row$1, column$1]);
} /* end */),
method: py.property(function () {
let self$1 = this;
return (py.bool(self$1._origin) ? self$1._origin.method : null);
}),
outline: py.property(function () {
let self$1 = this;
return py.invert(self$1._shape.is_hole.reshape(self$1.height, self$1.width));
}),
proposals: py.property(function () {
let self$1 = this;
return (py.bool(self$1._origin) ? self$1._origin.proposals : null);
}),
});
py.addMembers($Deadline_22, {
__init__: py.takes("seconds cancelled", function (seconds$1, cancelled$1 = null) {
let self$1 = this;
self$1.seconds = seconds$1;
self$1._cancelled = cancelled$1;
self$1.restart();
} /* end */),
check: function () {
let self$1 = this;
if ((py.bool(self$1._cancelled) && py.bool(self$1._cancelled.is_set()))) {
throw py.raised($CancelledError_159);
}
if ((py.gt(py.monotonic(), self$1._ends))) {
throw py.raised($GaveUpError_75(("Gave up after " + py.format(self$1.seconds, ("g")) + " s.")));
}
},
restart: function () {
let self$1 = this;
self$1._ends = py.add(py.monotonic(), self$1.seconds);
},
watch: function (items$1) {
let self$1 = this, $1_0;
return ((py.lt(0, ($1_0 = py.length_hint(items$1))) && py.lt($1_0, 256)) ? items$1 : self$1._watched(items$1));
},
_watched: function* (items$1) {
let count$1, item$1, self$1 = this;
for ([count$1, item$1] of py.enumerate(items$1, 1)) {
if ((py.eq(py.mod(count$1, 256), 0))) {
self$1.check();
}
(yield item$1);
}
},
});
py.addMembers($Hint_28, {
__bool__: function () {
let self$1 = this;
return py.bool(self$1.steps);
},
__str__: function () {
let lines$1, mines$1, cells$1, self$1 = this, $1_0;
lines$1 = (py.bool($1_0 = py.list(py.map(py.str, self$1.new_steps))) ? $1_0 : ["No cell can be proved to be safe."]);
if ((!py.bool(self$1) && py.bool((mines$1 = py.sorted(py.sub(self$1.mine_cells, py.getattr(self$1, "position").flags)))))) {
cells$1 = $listed_160(py.gathered((made) => { for (const [row$2, column$2] of mines$1) made.push(("(" + py.format(row$2) + "," + py.format(column$2) + ")")); }), "cell");
py.setItem(py.inPlace(py.add, py.item(lines$1, 0), (" " + py.format(cells$1) + " must be " + py.format(((py.gt(py.len(mines$1), 1)) ? "mines" : "a mine")) + ".")), lines$1, 0);
}
lines$1 = py.inPlace(py.add, lines$1, py.mul(["There is a safe cell if the flags are trusted."], self$1.flags_would_help));
return py.invoke("\n", "join", py.add(lines$1, py.mul(["The mine total is not told, so this is from the clues alone."], !py.bool(self$1.tells_total))));
},
mine_cells: py.property(function () {
let self$1 = this;
if (py.bool(self$1.steps)) {
return py.frozenset().union(...py.gathered((made) => { for (const step$2 of self$1.steps) made.push(step$2.mine_cells); }));
}
if (((self$1._mines == null))) {
return $deduction_in_161(py.getattr(self$1, "position"), $Deadline_22(60.0)).mine_cells;
}
return self$1._mines;
}),
safe_cells: py.property(function () {
let self$1 = this;
return (py.bool(self$1.steps) ? py.item(self$1.steps, (-1)).safe_cells : py.frozenset());
}),
tells_total: py.property(function () {
let self$1 = this;
return ((py.getattr(self$1, "position").mines != null));
}),
new_steps: py.cached_property(function () {
let analysis$1, self$1 = this;
if ((!py.bool(self$1.steps) || (py.le(py.getattr(self$1, "position").flags, py.getattr(py.item(self$1.steps, 0), "position").flags)))) {
return self$1.steps;
}
analysis$1 = $_analysis_23(py.getattr(self$1, "position"), $Deadline_22($check_timeout_59(self$1._timeout)));
return py.tuple($new_steps_245(self$1.steps, analysis$1));
}),
depth: py.property(function () {
let self$1 = this;
return (py.bool(self$1.steps) ? py.min(5, py.max(py.gathered((made) => { for (const step$2 of self$1.steps) made.push(step$2.size); }))) : null);
}),
});
py.addMembers($Walkthrough_30, {
__init__: py.takes("board deadline", function (board$1, deadline$1) {
let numbers$1, total$1, self$1 = this;
numbers$1 = $numbers_in_play_50(board$1);
total$1 = (py.bool(board$1.tells_total) ? board$1.mines : null);
self$1.layout = py.frozenset(np.flatnonzero((py.eq(numbers$1, -1))).tolist());
self$1.knowledge = $Knowledge_162($shape_of_24(board$1), total$1);
self$1.timeline = $Timeline_91($shape_of_24(board$1), total$1, numbers$1);
self$1.timeline.is_paper = board$1.paper;
self$1.steps = 0;
self$1.opened = [];
self$1._numbers = numbers$1.tolist();
self$1._paper = board$1.paper;
self$1._deadline = deadline$1;
self$1._finder = $ProofFinder_69(self$1.knowledge, py.getattr(self$1, "layout"), deadline$1);
self$1._act_on($givens_of_81($started_88(board$1, null)), []);
} /* end */),
__iter__: function* () {
let proof$1, self$1 = this;
while ((!py.bool(self$1.finished) && py.bool((proof$1 = self$1._finder.easiest())))) {
proof$1 = $with_whole_pattern_70(proof$1, self$1.knowledge);
(yield proof$1);
self$1.steps = py.inPlace(py.add, self$1.steps, 1);
self$1._act_on(proof$1.safe, proof$1.mines);
}
},
finished: py.property(function () {
let mines_left$1, self$1 = this;
mines_left$1 = (py.bool(self$1._paper) ? 0 : py.sub(py.len(py.getattr(self$1, "layout")), py.len(self$1.knowledge.found)));
return (py.eq(self$1.knowledge.undecided_count, mines_left$1));
}),
_act_on: py.takes("safe mines", function (safe$1, mines$1) {
let finder$1, numbers$1, knowledge$1, opened$1, cell$1, other$1, least_clue$1, self$1 = this;
[finder$1, numbers$1, knowledge$1] = py.unpack(py.tupled([self$1._finder, self$1._numbers, self$1.knowledge]), 3);
opened$1 = py.sorted(safe$1);
for (cell$1 of self$1._deadline.watch([...mines$1, ...opened$1])) {
py.call(py.getattr(finder$1, "decide"), [cell$1], {is_mine: (py.isIn(cell$1, mines$1))});
}
for (cell$1 of (py.bool(self$1._paper) ? py.tupled([]) : opened$1)) {
if ((py.eq(py.item(numbers$1, cell$1), 0))) {
self$1._deadline.check();
for (other$1 of py.item(knowledge$1.neighbours, cell$1).tolist()) {
if (py.bool(py.item(knowledge$1.is_undecided, other$1))) {
py.call(py.getattr(finder$1, "decide"), [other$1], {is_mine: false});
py.invoke(opened$1, "append", other$1);
}
}
}
}
least_clue$1 = (py.bool(self$1._paper) ? 0 : 1);
for (cell$1 of self$1._deadline.watch(opened$1)) {
if ((py.ge(py.item(numbers$1, cell$1), least_clue$1))) {
finder$1.show(cell$1, py.item(numbers$1, cell$1));
}
}
self$1.opened = py.inPlace(py.add, self$1.opened, opened$1);
self$1.timeline.record([...opened$1, ...mines$1], self$1.steps);
} /* end */),
});
py.addMembers($Game_38, {
__init__: py.takes("spec start first_click method shape outline difficulty bbbv score pattern no_total every_opening puzzle proposals seed index workers timeout no_guess", function (spec$1 = "beginner", start$1 = null, first_click$1 = "opening", method$1 = "auto", shape$1 = "grid", outline$1 = null, difficulty$1 = null, bbbv$1 = null, score$1 = null, pattern$1 = null, no_total$1 = false, every_opening$1 = false, puzzle$1 = null, proposals$1 = null, seed$1 = null, index$1 = 0, workers$1 = null, timeout$1 = 60.0, no_guess$1 = true) {
let arguments$1, asked$1, defaults$1, given$1, unset$1, waits$1, request$1, self$1 = this, $1_0, $1_1, $1_2;
arguments$1 = py.dict([...py.dict([["self", self$1], ["spec", spec$1], ["start", start$1], ["first_click", first_click$1], ["method", method$1], ["shape", shape$1], ["outline", outline$1], ["difficulty", difficulty$1], ["bbbv", bbbv$1], ["score", score$1], ["pattern", pattern$1], ["no_total", no_total$1], ["every_opening", every_opening$1], ["puzzle", puzzle$1], ["proposals", proposals$1], ["seed", seed$1], ["index", index$1], ["workers", workers$1], ["timeout", timeout$1], ["no_guess", no_guess$1]]).items(), ["shape", (py.bool($1_0 = $_no_graph_40(shape$1)) ? $1_0 : shape$1)]]);
asked$1 = py.dict(py.gathered((made) => { for (const name$2 of $REQUEST_KEYWORDS_163) made.push([name$2, py.item(arguments$1, name$2)]); }));
self$1._locks = py.dict([]);
self$1._board = null;
self$1._exploded = py.tupled([]);
if (py.isinstance(spec$1, $Board_17)) {
defaults$1 = (py.bool($1_1 = $__kwdefaults___164) ? $1_1 : py.dict([]));
given$1 = py.dict([...asked$1.items(), ["seed", seed$1], ["index", index$1]]);
unset$1 = py.gathered((made) => { let $2_0;
for (const [key$2, it$2] of given$1.items()) made.push((py.bool($2_0 = py.isinstance(it$2, py.Hashable)) ? (py.eq(it$2, py.item(defaults$1, key$2))) : $2_0)); });
if (!py.bool(py.all(unset$1))) {
throw py.raised($InputError_33("A ready board has its mines, so it takes no option but `start`."));
}
[self$1._shape, self$1._mines] = py.unpack(py.tupled([$shape_of_24(spec$1), spec$1.mines]), 2);
self$1._set_board((((start$1 == null)) ? spec$1 : $started_88(spec$1, start$1)));
} else {
waits$1 = (py.bool($1_2 = ((start$1 == null))) ? ((puzzle$1 == null)) : $1_2);
request$1 = py.call(py.getattr($Request_165, "parse"), [spec$1, (py.bool(waits$1) ? "each" : start$1)], {...Object.fromEntries(asked$1.items())});
if (py.bool($yes_or_no_166(no_guess$1, "no_guess"))) {
$refuse_impossible_167(request$1);
} else {
if ((py.bool(puzzle$1) || py.bool(request$1.filters) || (py.ne(request$1.method, "auto")))) {
throw py.raised($InputError_33("Ordinary mines are placed at random, so with no_guess: false there is no puzzle, method, difficulty or other filter to ask for."));
}
}
[self$1._shape, self$1._mines] = py.unpack(py.tupled([request$1.shape, request$1.mines]), 2);
self$1._options = py.dict([["spec", spec$1], ...asked$1.items(), ["outline", request$1.shape.outline], ["seed", $choose_seed_8(seed$1)], ["index", py.getattr($check_indices_168(index$1, 1), "start")], ["workers", (((workers$1 == null)) ? workers$1 : $_never_called_63(workers$1))], ["timeout", $check_timeout_59(timeout$1)], ["no_guess", no_guess$1]]);
if (!py.bool(waits$1)) {
self$1._set_board(py.call($_make_board_169, [], {start: start$1, ...Object.fromEntries(self$1._options.items())}));
}
}
self$1._covered = np.ones(self$1._shape.size, np.bool_);
self$1._flagged = np.zeros(self$1._shape.size, np.bool_);
if ((py.bool(self$1._board) && py.bool(py.getattr(self$1._board, "given")))) {
self$1._covered = py.invert($open_at_first_170(self$1._board));
}
self$1._opened = py.int(np.count_nonzero(py.invert(self$1._covered)));
} /* end */),
board: py.property(function () {
let self$1 = this, $1_0;
($1_0 = self$1._lock).enter?.();
try {
return self$1._board;
} catch (caught) { if (!$1_0.suppresses?.(caught)) throw caught; } finally { $1_0.exit?.(); }
}),
position: py.property(function () {
let total$1, self$1 = this, $1_0;
($1_0 = self$1._lock).enter?.();
try {
total$1 = ((py.bool(self$1._board) && !py.bool(self$1._board.tells_total)) ? null : self$1._mines);
return $position_of_171(self$1._shape, total$1, self$1._shown(), self$1._flagged);
} catch (caught) { if (!$1_0.suppresses?.(caught)) throw caught; } finally { $1_0.exit?.(); }
}),
_lock: py.property(function () {
let process$1, self$1 = this, $1_0;
process$1 = py.getpid();
return (py.bool($1_0 = self$1._locks.get(process$1)) ? $1_0 : self$1._locks.setdefault(process$1, py.RLock()));
}),
_set_board: py.takes("board", function (board$1) {
let self$1 = this;
self$1._numbers = $numbers_in_play_50(board$1);
self$1._is_zero = (py.eq(self$1._numbers, 0));
self$1._board = board$1;
} /* end */),
_shown: function () {
let numbers$1, self$1 = this;
numbers$1 = (py.bool(self$1._board) ? self$1._numbers : np.int8(0));
return np.where(self$1._covered, np.int8(-1), numbers$1);
},
open: function (cell$1) {
let number$1, self$1 = this, $1_0;
cell$1 = self$1._shape.check(cell$1);
($1_0 = self$1._lock).enter?.();
try {
number$1 = self$1._shape.number(cell$1);
if ((((self$1._board == null)) && !py.bool(py.item(self$1._flagged, number$1)))) {
self$1._set_board(py.call($_make_board_169, [], {start: cell$1, ...Object.fromEntries(self$1._options.items())}));
}
return self$1._open_all([number$1]);
} catch (caught) { if (!$1_0.suppresses?.(caught)) throw caught; } finally { $1_0.exit?.(); }
},
_open_all: py.takes("numbers", function (numbers$1) {
let opened$1, number$1, revealed$1, self$1 = this;
if (py.bool(self$1._is_over())) {
return [];
}
opened$1 = [];
for (number$1 of py.gathered((made) => { for (const number$2 of numbers$1) if (!py.bool(py.item(self$1._flagged, number$2))) made.push(number$2); })) {
if ((py.eq(py.item(self$1._numbers, number$1), -1))) {
self$1._exploded = py.inPlace(py.add, self$1._exploded, py.tupled([self$1._shape.cell(number$1)]));
} else {
if (py.bool(py.item(self$1._covered, number$1))) {
revealed$1 = $reveal_203(self$1._shape, self$1._is_zero, self$1._covered, number$1);
py.setItem(false, self$1._flagged, revealed$1);
opened$1 = py.inPlace(py.add, opened$1, self$1._shape.cells(revealed$1));
}
}
}
self$1._opened = py.inPlace(py.add, self$1._opened, py.len(opened$1));
return opened$1;
} /* end */),
_is_over: function () {
let self$1 = this, $1_0;
return (py.bool($1_0 = self$1.won) ? $1_0 : self$1.lost);
},
lost: py.property(function () {
let self$1 = this;
return py.bool(self$1.exploded);
}),
won: py.property(function () {
let self$1 = this, $1_0, $1_1, $1_2;
($1_0 = self$1._lock).enter?.();
try {
return (py.bool($1_2 = (py.lt(0, ($1_1 = self$1._opened)) && py.eq($1_1, py.sub(self$1._shape.cell_count, self$1._mines)))) ? !py.bool(self$1.lost) : $1_2);
} catch (caught) { if (!$1_0.suppresses?.(caught)) throw caught; } finally { $1_0.exit?.(); }
}),
exploded: py.property(function () {
let self$1 = this, $1_0;
($1_0 = self$1._lock).enter?.();
try {
return self$1._exploded;
} catch (caught) { if (!$1_0.suppresses?.(caught)) throw caught; } finally { $1_0.exit?.(); }
}),
});
py.addMembers($Shape_44, {
__post_init__: function () {
let self$1 = this;
if (((py.lt(self$1.width, 1)) || (py.lt(self$1.height, 1)))) {
throw py.raised($InputError_33(("A board needs at least one row and one column, and " + py.format(self$1) + " has not.")));
}
if ((py.gt(self$1.size, 1000000))) {
throw py.raised($InputError_33((py.format(self$1) + " is " + py.format(self$1.size, (",")) + " cells, and the limit is " + py.format(1000000, (",")) + ".")));
}
},
__str__: function () {
let self$1 = this;
return (py.format(self$1.width) + "x" + py.format(self$1.height));
},
around: function (number$1) {
let spare$1, self$1 = this;
spare$1 = self$1.size;
return py.gathered((made) => { for (const other$2 of py.item(self$1.neighbours, number$1).tolist()) if ((py.ne(other$2, spare$1))) made.push(other$2); });
},
cell: function (number$1) {
let self$1 = this;
return py.divmod(py.int(number$1), self$1.width);
},
cell_count: py.property(function () {
let self$1 = this;
return py.sub(self$1.size, py.invoke(py.invoke(py.int, "from_bytes", self$1.holes), "bit_count", ));
}),
cells: py.takes("numbers", function (numbers$1) {
let rows$1, columns$1, self$1 = this;
[rows$1, columns$1] = py.unpack(np.divmod(numbers$1, self$1.width), 2);
return py.call(py.zip, [rows$1.tolist(), columns$1.tolist()], {strict: true});
} /* end */),
check: py.takes("cell role", function (cell$1, role$1 = "cell") {
let row$1, column$1, byte$1, bit$1, self$1 = this, $1_0, $1_1;
try {
[row$1, column$1] = py.unpack(py.map(py.index, cell$1), 2);
} catch (caught) {
if (py.isinstance(caught, py.TypeError, py.ValueError)) {
throw py.raised($InputError_33(py.add(("The " + py.format(role$1) + " must be [row, column] in whole numbers, not " + py.format($brief_32(cell$1)) + "."), self$1._about_nodes)));
} else throw caught;
}
if (!((py.le(0, ($1_0 = row$1)) && py.lt($1_0, self$1.height)) && (py.le(0, ($1_1 = column$1)) && py.lt($1_1, self$1.width)))) {
throw py.raised($InputError_33(("The " + py.format(role$1) + " " + py.format($brief_32(row$1)) + "," + py.format($brief_32(column$1)) + " is off the " + py.format(self$1) + " board. Cells are ROW,COL, with rows from 0 to " + py.format(py.sub(self$1.height, 1)) + " and columns from 0 to " + py.format(py.sub(self$1.width, 1)) + "." + py.format(self$1._about_nodes))));
}
[byte$1, bit$1] = py.unpack(py.divmod(self$1.number(py.tupled([row$1, column$1])), 8), 2);
if ((py.bool(self$1.holes) && py.bool(py.and(py.lshift(py.item(self$1.holes, byte$1), bit$1), 128)))) {
throw py.raised($InputError_33(("The " + py.format(role$1) + " " + py.format(row$1) + "," + py.format(column$1) + " is a hole in the outline, not a cell.")));
}
return py.tupled([row$1, column$1]);
} /* end */),
count_around: function (marked$1) {
let seen$1, counts$1, padded$1, across$1, block$1, self$1 = this;
if ((py.bool(self$1.holes) || !py.bool(self$1.is_grid))) {
seen$1 = py.item(np.append(marked$1.ravel(), false), py.item(self$1.neighbours, py.slice(null, (-1), null)));
counts$1 = py.call(py.getattr(seen$1, "sum"), [], {axis: 1, dtype: np.uint8});
return counts$1.reshape(self$1.height, self$1.width);
}
padded$1 = np.zeros(py.tupled([py.add(self$1.height, 2), py.add(self$1.width, 2)]), np.uint8);
py.setItem(marked$1, padded$1, py.tupled([py.slice(1, (-1), null), py.slice(1, (-1), null)]));
across$1 = py.add(py.add(py.item(padded$1, py.tupled([py.slice(null, null, null), py.slice(null, (-2), null)])), py.item(padded$1, py.tupled([py.slice(null, null, null), py.slice(1, (-1), null)]))), py.item(padded$1, py.tupled([py.slice(null, null, null), py.slice(2, null, null)])));
block$1 = py.add(py.add(py.item(across$1, py.slice(null, (-2), null)), py.item(across$1, py.slice(1, (-1), null))), py.item(across$1, py.slice(2, null, null)));
return py.sub(block$1, py.item(padded$1, py.tupled([py.slice(1, (-1), null), py.slice(1, (-1), null)])));
},
from_fields: function (...others$1) {
let first$1 = this;
throw py.raised(py.RuntimeError("noguess has a bug: it called what its JavaScript leaves out."));
},
is_grid: py.property(function () {
let self$1 = this;
return (py.eq(self$1.kind, "grid"));
}),
is_hole: py.property(function () {
let self$1 = this;
if (!py.bool(self$1.holes)) {
return np.zeros(self$1.size, np.bool_);
}
return py.call(np.unpackbits, [np.frombuffer(self$1.holes, np.uint8)], {count: self$1.size}).view(np.bool_);
}),
neighbours: py.property(function () {
let self$1 = this;
return $_neighbour_table_172(self$1);
}),
number: function (cell$1) {
let self$1 = this;
return py.add(py.mul(py.item(cell$1, 0), self$1.width), py.item(cell$1, 1));
},
of: py.classmethod(py.takes("width height shape", function (width$1, height$1, shape$1) {
let graph$1, cls$1 = this;
if (py.isinstance(shape$1, $Shape_44)) {
shape$1 = shape$1.argument;
}
graph$1 = $_no_graph_40(shape$1);
if (((graph$1 == null))) {
return cls$1(width$1, height$1, $one_of_7(shape$1, "shape", $KINDS_41));
}
if ((py.ne(py.tupled([width$1, height$1]), py.tupled([graph$1.nodes, 1])))) {
throw py.raised($InputError_33(("A graph is one row with a cell for each node, so " + py.format(graph$1.nodes) + "x1, not " + py.format(width$1) + "x" + py.format(height$1) + ".")));
}
return cls$1(width$1, height$1, "graph", graph$1);
} /* end */)),
size: py.property(function () {
let self$1 = this;
return py.mul(self$1.width, self$1.height);
}),
with_holes: function (is_hole$1) {
let self$1 = this;
if (!py.bool(is_hole$1.any())) {
return (py.bool(self$1.holes) ? py.call(py.replace, [self$1], {holes: $holes_45}) : self$1);
}
if (py.bool(self$1.graph)) {
throw py.raised($InputError_33("A graph has no holes. Leave those nodes out of it."));
}
if (py.bool(is_hole$1.all())) {
throw py.raised($InputError_33("The outline is all holes. It needs at least one cell."));
}
return py.call(py.replace, [self$1], {holes: np.packbits(is_hole$1).tobytes()});
},
_about_nodes: py.property(function () {
let self$1 = this;
return (py.bool(self$1.graph) ? " A graph's node is the cell (0, list(graph).index(node))." : "");
}),
argument: py.property(function () {
let self$1 = this, $1_0;
return (py.bool($1_0 = self$1.graph) ? $1_0 : self$1.kind);
}),
fields: function () {
let fields$1, self$1 = this;
fields$1 = py.dict([["shape", self$1.kind], ["width", self$1.width], ["height", self$1.height]]);
return (py.bool(self$1.graph) ? py.dict([...fields$1.items(), ["edges", self$1.graph.edges.tolist()]]) : fields$1);
},
highest_number: py.property(function () {
let self$1 = this;
return (py.bool(self$1.graph) ? py.max(8, py.item(self$1.neighbours.shape, 1)) : 8);
}),
is_full_grid: py.property(function () {
let self$1 = this, $1_0;
return (py.bool($1_0 = self$1.is_grid) ? !py.bool(self$1.holes) : $1_0);
}),
outline: py.property(function () {
let self$1 = this;
return (py.bool(self$1.holes) ? py.invert(self$1.is_hole.reshape(self$1.height, self$1.width)) : null);
}),
spec: py.takes("mines", function (mines$1) {
let self$1 = this;
return (py.bool(self$1.is_grid) ? (py.format(self$1) + "/" + py.format(mines$1)) : (py.format(self$1) + "/" + py.format(mines$1) + " " + py.format(self$1.kind)));
} /* end */),
centre: py.property(function () {
let row$1, column$1, cells$1, distances$1, self$1 = this;
[row$1, column$1] = py.unpack(py.tupled([py.floordiv(self$1.height, 2), py.floordiv(self$1.width, 2)]), 2);
if (!py.bool(self$1.holes)) {
return py.tupled([row$1, column$1]);
}
cells$1 = np.flatnonzero(py.invert(self$1.is_hole));
distances$1 = np.hypot(py.sub(py.floordiv(cells$1, self$1.width), row$1), py.sub(py.mod(cells$1, self$1.width), column$1));
return self$1.cell(py.item(cells$1, distances$1.argmin()));
}),
hole_numbers: py.property(function () {
let self$1 = this;
return np.flatnonzero((py.bool(self$1.holes) ? self$1.is_hole : py.tupled([]))).astype(np.int32);
}),
});
py.addMembers($Explanation_62, {
__getitem__: function (place$1) {
let self$1 = this;
return py.item(self$1.steps, place$1);
},
__iter__: function () {
let self$1 = this;
return py.iter(self$1.steps);
},
__len__: function () {
let self$1 = this;
return py.len(self$1.steps);
},
__str__: function () {
let lines$1, self$1 = this;
lines$1 = py.gathered((made) => { for (const [number$2, step$2] of py.enumerate(self$1, 1)) made.push((py.format(number$2) + ". " + py.format(step$2))); });
return py.invoke("\n", "join", [...lines$1, self$1.conclusion]);
},
conclusion: py.property(function () {
let paper$1, tells_total$1, verdict$1, total$1, count$1, cells$1, self$1 = this;
[paper$1, tells_total$1] = py.unpack($rules_of_146(self$1.board), 2);
if ((((self$1.outcome === "no-guess")) && py.bool(paper$1))) {
return "Every cell is decided, so the solution is unique.";
}
if (((self$1.outcome === "no-guess"))) {
return "Every safe cell is open, with no guess.";
}
verdict$1 = (py.bool(paper$1) ? "The solution is not unique." : "A guess is needed.");
total$1 = (py.bool(tells_total$1) ? " and have the same total" : " (the total is not told)");
count$1 = py.len(py.getattr(self$1, "undecided"));
cells$1 = ("put a mine on each of the " + py.format(count$1, (",")) + " undecided cells");
return (py.format(verdict$1) + " " + py.format(py.len(self$1._look_alikes), (",")) + " layouts show the same numbers" + py.format(total$1) + ", and " + py.format(((py.gt(count$1, 1)) ? ("between them they " + py.format(cells$1)) : "differ at the one undecided cell")) + ".");
}),
position: py.property(function () {
let self$1 = this;
return self$1._timeline.position(py.len(self$1));
}),
undecided: py.property(function () {
let cell$1, self$1 = this;
cell$1 = py.getattr($shape_of_24(self$1.board), "cell");
return py.frozenset(py.gathered((made) => { for (const mines$2 of self$1._look_alikes) for (const mine$2 of mines$2) made.push(cell$1(mine$2)); }));
}),
});
py.addMembers($Position_65, {
__post_init__: function () {
let shape$1, codes$1, mines$1, self$1 = this;
[shape$1, codes$1] = py.unpack($shaped_codes_150(self$1.rows, "HFS", self$1.shape), 2);
py.invoke(py.object, "__setattr__", self$1, "shape", shape$1.argument);
py.invoke(py.object, "__setattr__", self$1, "rows", $to_rows_157(codes$1));
if (((self$1.mines != null))) {
mines$1 = $whole_number_34(self$1.mines, "mine total", 0, shape$1.cell_count);
py.invoke(py.object, "__setattr__", self$1, "mines", mines$1);
}
},
__str__: function () {
let self$1 = this;
return py.invoke("\n", "join", self$1.rows);
},
_shape: py.property(function () {
let shape$1, has_holes$1, self$1 = this;
shape$1 = $Shape_44.of(self$1.width, self$1.height, self$1.shape);
has_holes$1 = (py.isIn(py.chr(126), py.invoke("", "join", self$1.rows)));
return (py.bool(has_holes$1) ? shape$1.with_holes((py.eq($codes_of_94(self$1), 126))) : shape$1);
}),
flags: py.property(function () {
let self$1 = this;
return $cells_where_174(self$1, (py.eq($codes_of_94(self$1), 70)));
}),
height: py.property(function () {
let self$1 = this;
return py.len(self$1.rows);
}),
numbers: py.property(function () {
let codes$1, numbers$1, self$1 = this;
codes$1 = $codes_of_94(self$1);
numbers$1 = $to_numbers_175(codes$1);
py.setItem(-2, numbers$1, py.or((py.eq(codes$1, 83)), (py.eq(codes$1, 126))));
return numbers$1;
}),
width: py.property(function () {
let self$1 = this;
return py.len(py.item(self$1.rows, 0));
}),
});
py.addMembers($Analysis_67, {
__init__: py.takes("position deadline trust_flags", function (position$1, deadline$1, trust_flags$1 = false) {
let flag$1, knowledge$1, clues$1, layout$1, self$1 = this, $1_0;
self$1.position = position$1;
self$1.deadline = deadline$1;
self$1._check_each_alone();
self$1.start = $Knowledge_162.of(position$1, deadline$1);
self$1._trusted = (py.bool(trust_flags$1) ? self$1._flags() : []);
for (flag$1 of deadline$1.watch(self$1._trusted)) {
py.call(py.getattr(py.getattr(self$1, "start"), "decide"), [flag$1], {is_mine: true});
}
$1_0 = py.invoke(py.getattr(self$1, "start"), "copy", ); self$1._knowledge = $1_0; knowledge$1 = $1_0;
self$1._prover = $Prover_176(deadline$1);
self$1._plain = py.dict.fromkeys(self$1._trusted, true);
self$1._follow_single_clues();
clues$1 = py.set(knowledge$1.clues.values());
if ((py.bool(knowledge$1.clashes) || (((layout$1 = self$1._prover.layout(clues$1, knowledge$1.total)) == null)))) {
self$1._name_the_clash();
}
self$1.layout = py.or(layout$1, knowledge$1.found);
} /* end */),
proved: py.cached_property(function () {
let knowledge$1, by_clues$1, cell$1, is_mine$1, by_total$1, self$1 = this;
knowledge$1 = self$1._knowledge;
by_clues$1 = self$1._prover.all_proved(knowledge$1.clues.values());
if ((((knowledge$1.mines == null)) || (py.eq(py.len(by_clues$1), knowledge$1.undecided_count)))) {
return py.or(self$1._plain, by_clues$1);
}
for ([cell$1, is_mine$1] of self$1.deadline.watch(by_clues$1.items())) {
knowledge$1.decide(cell$1, is_mine$1);
}
by_total$1 = self$1._prover.all_proved(py.set(knowledge$1.clues.values()), knowledge$1.total);
return py.or(py.or(self$1._plain, by_clues$1), by_total$1);
}),
right_flags: function () {
let likely$1, self$1 = this;
likely$1 = py.gathered((made) => { for (const flag$2 of self$1._flags()) if ((py.isIn(flag$2, py.getattr(self$1, "layout")))) made.push(flag$2); });
return py.gathered((made) => { for (const flag$2 of likely$1) if (((py.isIn(flag$2, self$1._plain)) || (py.isIn(flag$2, py.getattr(self$1, "proved"))))) made.push(flag$2); });
},
wrong_flags: function () {
let doubtful$1, self$1 = this;
doubtful$1 = py.gathered((made) => { for (const flag$2 of self$1._flags()) if ((py.notIn(flag$2, py.getattr(self$1, "layout")))) made.push(flag$2); });
return py.gathered((made) => { for (const flag$2 of doubtful$1) if (((py.isIn(flag$2, self$1._plain)) || (py.isIn(flag$2, py.getattr(self$1, "proved"))))) made.push(flag$2); });
},
_check_each_alone: function () {
let position$1, numbers$1, room$1, short$1, clue$1, covered$1, cells$1, mines$1, self$1 = this;
[position$1, numbers$1] = py.unpack(py.tupled([py.getattr(self$1, "position"), py.getattr(self$1, "position").numbers]), 2);
room$1 = $shape_of_24(position$1).count_around((py.eq(numbers$1, -1)));
if (py.bool((short$1 = (py.gt(numbers$1, room$1))).any())) {
clue$1 = py.int(short$1.argmax());
covered$1 = $counted_82(py.int(py.item(room$1.flat, clue$1)), "covered neighbour");
self$1._refuse([clue$1], (py.format(self$1._names([clue$1])) + " has " + py.format(covered$1) + "."));
}
if ((py.bool(position$1.mines) && (py.gt(position$1.mines, (cells$1 = py.int(np.count_nonzero((py.eq(numbers$1, -1))))))))) {
[mines$1, covered$1] = py.unpack(py.tupled([$counted_82(position$1.mines, "mine"), $counted_82(cells$1, "covered cell")]), 2);
py.call(py.getattr(self$1, "_refuse"), [[], ("the total is " + py.format(mines$1) + ", but it has " + py.format(covered$1) + ".")], {uses_total: true});
}
},
_flags: function () {
let self$1 = this;
return py.sorted(py.map(py.getattr($shape_of_24(py.getattr(self$1, "position")), "number"), py.getattr(self$1, "position").flags));
},
_follow_single_clues: function () {
let knowledge$1, waiting$1, clue$1, constraint$1, cell$1, is_mine$1, self$1 = this, $1_0;
[knowledge$1, waiting$1] = py.unpack(py.tupled([self$1._knowledge, py.list(self$1._knowledge.clues)]), 2);
for (clue$1 of self$1.deadline.watch(waiting$1)) {
if ((py.bool((constraint$1 = knowledge$1.clues.get(clue$1))) && py.bool(constraint$1.is_decisive))) {
for (cell$1 of py.getattr(constraint$1, "cells")) {
$1_0 = (py.gt(constraint$1.mines, 0)); py.setItem($1_0, self$1._plain, cell$1); is_mine$1 = $1_0;
waiting$1 = py.inPlace(py.add, waiting$1, knowledge$1.decide(cell$1, is_mine$1));
}
}
}
},
_name_the_clash: function () {
let start$1, says$1, clash$1, clash_with_total$1, clues$1, every$1, why$1, self$1 = this;
start$1 = (py.bool(self$1._trusted) ? py.getattr($_analysis_23(py.getattr(self$1, "position"), self$1.deadline), "start") : py.getattr(self$1, "start"));
says$1 = py.or(start$1.clues, py.dict(py.gathered((made) => { for (const flag$2 of self$1._trusted) made.push([flag$2, $Constraint_246(py.frozenset([flag$2]), 1)]); })));
clash$1 = function (clues$2) {
return ((self$1._prover.layout(py.set(py.gathered((made) => { for (const clue$3 of clues$2) made.push(py.item(says$1, clue$3)); })), null) == null));
};
clash_with_total$1 = function (clues$2) {
return self$1._prover.clash(py.set(py.gathered((made) => { for (const clue$3 of clues$2) made.push(py.item(says$1, clue$3)); })), py.item(start$1, -1));
};
clues$1 = py.sorted(says$1);
if ((((start$1.mines == null)) || py.bool(clash$1(clues$1)))) {
clues$1 = $minimal_subset_206(clues$1, clash$1);
every$1 = ((py.eq(py.len(clues$1), 2)) ? "both" : "all");
self$1._refuse(clues$1, (py.format(self$1._names(clues$1)) + " cannot " + py.format(every$1) + " be right."));
}
if ((py.le(py.len(clues$1), 400))) {
clues$1 = $minimal_subset_206(clues$1, clash_with_total$1);
}
why$1 = ("a total of " + py.format($counted_82(start$1.mines, "mine")) + " clashes with " + py.format(self$1._names(clues$1)) + ".");
py.call(py.getattr(self$1, "_refuse"), [clues$1, why$1], {uses_total: true});
},
_names: function (clues$1) {
let numbers$1, cells$1, names$1, self$1 = this;
[numbers$1, cells$1] = py.unpack(py.tupled([py.getattr(self$1, "position").numbers, py.map(py.getattr($shape_of_24(py.getattr(self$1, "position")), "cell"), clues$1)]), 2);
names$1 = py.gathered((made) => { for (const at$2 of py.call(py.sorted, [cells$1], {key: (function (at$2) {
return (py.ne(py.item(numbers$1, at$2), -1));
})})) made.push(("the " + py.format(((py.eq(py.item(numbers$1, at$2), -1)) ? "flag" : py.item(numbers$1, at$2))) + " at (" + py.format(py.item(at$2, 0)) + "," + py.format(py.item(at$2, 1)) + ")")); });
return $listed_160(names$1, "clue");
},
_refuse: py.takes("clues why uses_total", function (clues$1, why$1, uses_total$1 = false) {
let cells$1, flags$1, check$1, total$1, error$1, self$1 = this;
[cells$1, flags$1] = py.unpack(py.tupled([py.list(py.map(py.getattr($shape_of_24(py.getattr(self$1, "position")), "cell"), clues$1)), py.getattr(self$1, "position").flags]), 2);
check$1 = (py.bool(flags$1.isdisjoint(cells$1)) ? "the numbers" : "the flags, which were trusted");
total$1 = py.mul("the mine total and ", uses_total$1);
error$1 = $ClashError_76(("No layout fits the position: " + py.format(why$1) + " Check " + py.format(total$1) + py.format(check$1) + "."));
error$1.clues = py.tuple(py.gathered((made) => { for (const cell$2 of cells$1) if ((py.notIn(cell$2, flags$1))) made.push(cell$2); }));
error$1.flags = py.tuple(py.gathered((made) => { for (const cell$2 of cells$1) if ((py.isIn(cell$2, flags$1))) made.push(cell$2); }));
error$1.uses_total = uses_total$1;
throw py.raised(error$1);
} /* end */),
});
py.addMembers($ProofFinder_69, {
__init__: function (knowledge$1, layout$1, deadline$1) {
let self$1 = this;
self$1._knowledge = knowledge$1;
self$1._layout = layout$1;
self$1._deadline = deadline$1;
self$1._rules = $ClueRules_177(knowledge$1, deadline$1);
self$1._prover = $Prover_176(deadline$1);
self$1._cells_to_search = py.dict(py.gathered((made) => { for (const size$2 of py.range(3, py.add(4, 1))) made.push([size$2, $Worklist_178()]); }));
self$1._watchers = py.dict([]);
self$1._disturbed = py.set(knowledge$1.clues_over);
self$1._changed = py.set(knowledge$1.clues);
self$1._long_proofs = [];
},
decide: py.takes("cell is_mine", function (cell$1, is_mine$1) {
let self$1 = this;
self$1._disturbed.add(cell$1);
self$1._changed.update(self$1._rules.decide(cell$1, is_mine$1));
} /* end */),
easiest: py.takes("most", function (most$1 = Infinity) {
let proof$1, size$1, self$1 = this, $1_0, $1_1;
if (py.bool((proof$1 = (py.bool($1_0 = self$1._rules.one_clue()) ? $1_0 : self$1._from_total(1))))) {
return proof$1;
}
self$1._deadline.check();
for (size$1 of py.range(2, py.add(4, 1))) {
if ((py.gt(size$1, most$1))) {
return null;
}
if (py.bool((proof$1 = (py.bool($1_1 = self$1._from_clues(size$1)) ? $1_1 : self$1._from_total(size$1))))) {
return proof$1;
}
}
if ((py.le(most$1, 4))) {
return null;
}
if ((py.bool((proof$1 = self$1._from_components())) || ((self$1._knowledge.mines == null)))) {
return proof$1;
}
return $proof_with_total_179(self$1._knowledge, self$1._prover);
} /* end */),
_from_clues: function (size$1) {
let frontier$1, cell$1, watchers$1, waiting$1, search$1, queue$1, next_cell$1, found$1, flipped$1, self$1 = this;
if ((py.eq(size$1, 2))) {
return self$1._rules.two_clues();
}
frontier$1 = self$1._knowledge.clues_over;
for (cell$1 of self$1._deadline.watch(self$1._disturbed)) {
watchers$1 = py.invoke(self$1._watchers, "pop", cell$1, py.set());
if ((py.isIn(cell$1, frontier$1))) {
watchers$1.add(cell$1);
}
for (waiting$1 of self$1._cells_to_search.values()) {
waiting$1.add(watchers$1);
}
}
py.invoke(self$1._disturbed, "clear", );
[search$1, queue$1] = py.unpack(py.tupled([self$1._search(), py.item(self$1._cells_to_search, size$1)]), 2);
while ((((next_cell$1 = queue$1.pop_among(frontier$1)) != null))) {
if (py.bool((found$1 = search$1.sets_proving(next_cell$1, size$1)))) {
return self$1._proof(py.min(found$1));
}
for (flipped$1 of search$1.flipped) {
self$1._watchers.setdefault(flipped$1, py.set()).add(next_cell$1);
}
}
return null;
},
_from_components: function () {
let knowledge$1, changed$1, clue$1, component$1, proof$1, said$1, _$1, self$1 = this;
knowledge$1 = self$1._knowledge;
[changed$1, self$1._changed] = py.unpack(py.tupled([py.and(self$1._changed, knowledge$1.clues.keys()), py.set()]), 2);
for (clue$1 of self$1._deadline.watch(py.sorted(changed$1))) {
if ((py.isIn(clue$1, changed$1))) {
component$1 = py.list(self$1._deadline.watch(knowledge$1.linked([clue$1])));
changed$1.difference_update(component$1);
if (((py.gt(py.len(component$1), 4)) && py.bool((proof$1 = $proof_within_247(component$1, knowledge$1, self$1._prover))))) {
said$1 = py.gathered((made) => { for (const name$2 of proof$1.clues) made.push(py.item(knowledge$1, name$2)); });
py.heappush(self$1._long_proofs, py.tupled([py.len(said$1), proof$1.clues, proof$1, said$1]));
}
}
}
while (py.bool(self$1._long_proofs)) {
[_$1, proof$1, said$1] = py.unpack(py.heappop(self$1._long_proofs), 3, 0);
if ((py.eq(py.gathered((made) => { for (const name$2 of proof$1.clues) made.push(knowledge$1.clues.get(name$2)); }), said$1))) {
return proof$1;
}
}
return null;
},
_from_total: function (size$1) {
let knowledge$1, frontier$1, interior$1, most$1, mines$1, safe$1, search$1, cell$1, found$1, self$1 = this;
knowledge$1 = self$1._knowledge;
if (!py.bool(self$1._total_may_matter(py.sub(size$1, 1)))) {
return null;
}
if ((py.eq(size$1, 1))) {
return self$1._proof(py.tupled([-1]));
}
[frontier$1, interior$1] = py.unpack(py.tupled([py.sorted(knowledge$1.clues_over), knowledge$1.interior()]), 2);
most$1 = py.mul(size$1, py.item(knowledge$1.neighbours.shape, 1));
mines$1 = py.gathered((made) => { for (const cell$2 of interior$1) if ((py.isIn(cell$2, self$1._layout))) made.push(cell$2); });
safe$1 = py.gathered((made) => { for (const cell$2 of interior$1) if ((py.notIn(cell$2, self$1._layout))) made.push(cell$2); });
search$1 = self$1._search(py.add(py.add(py.item(mines$1, py.slice(null, most$1, null)), py.item(safe$1, py.slice(null, most$1, null))), self$1._loosest_first(frontier$1)));
for (cell$1 of py.add(py.item(interior$1, py.slice(null, 1, null)), frontier$1)) {
if (py.bool((found$1 = search$1.sets_proving(cell$1, size$1, py.tupled([-1]))))) {
return self$1._proof(py.min(found$1));
}
}
return null;
},
_loosest_first: py.takes("cells", function (cells$1) {
let self$1 = this;
return py.call(py.sorted, [cells$1], {key: (function (cell$2) {
return py.len(py.item(self$1._knowledge.clues_over, cell$2));
})});
} /* end */),
_proof: function (names$1) {
let constraints$1, self$1 = this;
constraints$1 = py.gathered((made) => { for (const name$2 of names$1) made.push(py.item(self$1._knowledge, name$2)); });
return $Proof_92.of(names$1, $proved_by_few_308(constraints$1, self$1._layout, self$1._deadline));
},
_search: py.takes("total", function (total$1 = py.tupled([])) {
let knowledge$1, cells_of$1, self$1 = this;
knowledge$1 = self$1._knowledge;
cells_of$1 = py.cache((function (name$2) {
return ((py.eq(name$2, -1)) ? total$1 : self$1._loosest_first(py.getattr(py.item(knowledge$1, name$2), "cells")));
}));
return $ChangeSearch_363(cells_of$1, knowledge$1.clues_over, self$1._layout, self$1._deadline);
} /* end */),
_total_may_matter: function (clues$1) {
let knowledge$1, mines$1, safe$1, distinct$1, most_mines$1, most_safe$1, self$1 = this, $1_0;
knowledge$1 = self$1._knowledge;
if ((((mines$1 = knowledge$1.mines_left) == null))) {
return false;
}
safe$1 = py.sub(knowledge$1.undecided_count, mines$1);
if ((!py.bool(py.add(mines$1, safe$1)) || (py.gt(py.min(mines$1, safe$1), py.mul(clues$1, py.item(knowledge$1.neighbours.shape, 1)))))) {
return false;
}
distinct$1 = py.set(knowledge$1.clues.values());
most_mines$1 = py.nlargest(clues$1, py.gathered((made) => { for (const each$2 of distinct$1) made.push(each$2.mines); }));
most_safe$1 = py.nlargest(clues$1, py.gathered((made) => { for (const each$2 of distinct$1) made.push(py.sub(py.len(py.getattr(each$2, "cells")), each$2.mines)); }));
return (py.bool($1_0 = (py.ge(py.sum(most_mines$1), mines$1))) ? $1_0 : (py.ge(py.sum(most_safe$1), safe$1)));
},
show: function (clue$1, number$1) {
let constraint$1, self$1 = this;
self$1._rules.show(clue$1, number$1);
if (py.bool((constraint$1 = self$1._knowledge.clues.get(clue$1)))) {
self$1._changed.add(clue$1);
self$1._disturbed = py.inPlace(py.or, self$1._disturbed, py.getattr(constraint$1, "cells"));
}
},
});
py.addMembers($HintSearch_71, {
__init__: function (analysis$1) {
let self$1 = this;
self$1._analysis = analysis$1;
self$1._prover = $Prover_176(analysis$1.deadline);
self$1._mine_proofs = [];
self$1._proved_in = py.dict([]);
self$1._rests_on = py.dict([]);
self$1._safe_proofs = [];
self$1._hardest = 0;
self$1._explore();
},
easiest: function () {
let effort$1, self$1 = this;
effort$1 = function (way$2) {
let sizes$2;
sizes$2 = py.gathered((made) => { for (const proof$3 of way$2) made.push(py.len(proof$3.constraints)); });
return py.tupled([py.max(sizes$2), py.sum(sizes$2)]);
};
return self$1._steps(py.call(py.min, [py.map(py.getattr(self$1, "_way_to"), self$1._safe_proofs)], {key: effort$1, default: []}));
},
_explore: function () {
let analysis$1, finder$1, most$1, proof$1, size$1, mine$1, self$1 = this;
analysis$1 = self$1._analysis;
finder$1 = $ProofFinder_69(py.invoke(py.getattr(analysis$1, "start"), "copy", ), py.getattr(analysis$1, "layout"), analysis$1.deadline);
most$1 = Infinity;
while ((py.lt(py.len(self$1._safe_proofs), 24))) {
proof$1 = finder$1.easiest(py.min(most$1, 2));
if ((!py.bool(proof$1) && (py.gt(most$1, 2)) && !py.bool(py.all(py.getattr(analysis$1, "proved").values())))) {
proof$1 = finder$1.easiest(most$1);
}
if (!py.bool(proof$1)) {
return null;
}
size$1 = py.len(proof$1.constraints);
self$1._hardest = py.max(self$1._hardest, size$1);
if (py.bool(proof$1.safe)) {
py.invoke(self$1._safe_proofs, "append", $_Found_248(proof$1, py.len(self$1._mine_proofs)));
if ((py.bool(proof$1.uses_total) || (py.gt(size$1, 4)))) {
return null;
}
most$1 = size$1;
} else {
for (mine$1 of py.sorted(proof$1.mines)) {
py.setItem(py.len(self$1._mine_proofs), self$1._proved_in, mine$1);
py.call(py.getattr(finder$1, "decide"), [mine$1], {is_mine: true});
}
py.invoke(self$1._mine_proofs, "append", proof$1);
}
}
},
_steps: function (way$1) {
let knowledge$1, timeline$1, steps$1, proof$1, mine$1, self$1 = this;
knowledge$1 = py.invoke(py.getattr(self$1._analysis, "start"), "copy", );
timeline$1 = $timeline_of_68(py.getattr(self$1._analysis, "position"), knowledge$1);
steps$1 = [];
for (proof$1 of self$1._analysis.deadline.watch(way$1)) {
proof$1 = $with_whole_pattern_70(self$1._with_further_mines(proof$1, knowledge$1), knowledge$1);
py.invoke(steps$1, "append", $step_of_61(proof$1, knowledge$1, timeline$1, py.len(steps$1)));
if (py.bool(proof$1.safe)) {
break;
}
timeline$1.record(proof$1.mines, py.len(steps$1));
for (mine$1 of proof$1.mines) {
py.call(py.getattr(knowledge$1, "decide"), [mine$1], {is_mine: true});
}
}
return py.tuple(steps$1);
},
_way_to: function (last$1) {
let places$1, waiting$1, found$1, new$1, self$1 = this;
places$1 = py.set();
waiting$1 = [last$1];
while (py.bool(waiting$1)) {
self$1._analysis.deadline.check();
found$1 = py.invoke(waiting$1, "pop", );
if ((py.notIn(found$1, self$1._rests_on))) {
py.setItem(py.set(py.gathered((made) => { for (const mine$2 of self$1._needed(found$1)) made.push(py.item(self$1._proved_in, mine$2)); })), self$1._rests_on, found$1);
}
new$1 = py.sub(py.item(self$1._rests_on, found$1), places$1);
places$1 = py.inPlace(py.or, places$1, new$1);
waiting$1 = py.inPlace(py.add, waiting$1, py.gathered((made) => { for (const place$2 of new$1) made.push($_Found_248(py.item(self$1._mine_proofs, place$2), place$2)); }));
}
return [...py.gathered((made) => { for (const place$2 of py.sorted(places$1)) made.push(py.item(self$1._mine_proofs, place$2)); }), last$1.proof];
},
_needed: function (found$1) {
let proof$1, start$1, near$1, needed$1, mines$1, constraints$1, self$1 = this;
[proof$1, start$1] = py.unpack(py.tupled([found$1.proof, py.getattr(self$1._analysis, "start")]), 2);
if (((py.eq(py.len(proof$1.constraints), 1)) && !py.bool(proof$1.safe))) {
return py.set();
}
near$1 = py.set(py.gathered((made) => { for (const clue$2 of proof$1.clues) for (const cell$2 of py.getattr(py.item(start$1, clue$2), "cells")) made.push(cell$2); }));
needed$1 = py.set(py.gathered((made) => { for (const cell$2 of (py.bool(proof$1.uses_total) ? self$1._proved_in : near$1)) if ((py.lt(self$1._proved_in.get(cell$2, Infinity), found$1.mines_known))) made.push(cell$2); }));
if ((py.gt(py.len(proof$1.constraints), 1))) {
for (mines$1 of py.filter(null, [py.sub(needed$1, near$1), ...py.gathered((made) => { for (const cell$2 of py.sorted(py.and(needed$1, near$1))) made.push(py.set([cell$2])); })])) {
constraints$1 = py.gathered((made) => { for (const name$2 of proof$1.constraints) made.push(py.item(start$1, name$2).given(py.sub(needed$1, mines$1))); });
if ((py.ge(self$1._proved(proof$1.constraints, constraints$1).keys(), proof$1.is_mine.keys()))) {
needed$1 = py.inPlace(py.sub, needed$1, mines$1);
}
}
}
return needed$1;
},
_with_further_mines: function (proof$1, knowledge$1) {
let names$1, constraints$1, mines$1, place$1, fewer$1, self$1 = this;
names$1 = proof$1.constraints;
constraints$1 = py.gathered((made) => { for (const name$2 of names$1) made.push(py.item(knowledge$1, name$2)); });
mines$1 = py.set(py.gathered((made) => { for (const [cell$2, is_mine$2] of self$1._proved(names$1, constraints$1).items()) if (py.bool(is_mine$2)) made.push(cell$2); }));
for (place$1 of py.range(py.len(names$1))) {
if (py.bool(py.sub(mines$1, proof$1.mines))) {
fewer$1 = py.gathered((made) => { for (const at$2 of py.range(py.len(names$1))) if ((py.ne(at$2, place$1))) made.push(at$2); });
mines$1.difference_update(self$1._proved(py.gathered((made) => { for (const at$2 of fewer$1) made.push(py.item(names$1, at$2)); }), py.gathered((made) => { for (const at$2 of fewer$1) made.push(py.item(constraints$1, at$2)); })));
}
}
return py.call(py.getattr(proof$1, "_replace"), [], {mines: py.or(proof$1.mines, mines$1)});
},
_proved: function (names$1, constraints$1) {
let self$1 = this;
return $proved_by_285(names$1, constraints$1, self$1._analysis, self$1._prover);
},
depth: py.property(function () {
let self$1 = this;
return (py.bool(self$1._safe_proofs) ? py.min(self$1._hardest, py.add(4, 1)) : null);
}),
});
py.addMembers($ClashError_76, {
clues: $member_180,
flags: $member_180,
uses_total: false,
});
py.addMembers($Probabilities_77, {
__getitem__: function (cell$1) {
let chance$1, self$1 = this;
chance$1 = py.item(self$1.array, $shape_of_24(py.getattr(self$1, "position")).check(cell$1));
return (py.bool(py.isnan(chance$1)) ? null : py.float(chance$1));
},
__post_init__: function () {
let self$1 = this;
self$1.array.flags.writeable = false;
},
mine_cells: py.cached_property(function () {
let self$1 = this;
return $cells_where_174(py.getattr(self$1, "position"), (py.eq(self$1.array, 1)));
}),
safe_cells: py.cached_property(function () {
let self$1 = this;
return $cells_where_174(py.getattr(self$1, "position"), (py.eq(self$1.array, 0)));
}),
wrong_flags: py.property(function () {
let self$1 = this;
return py.and(py.getattr(self$1, "position").flags, self$1.safe_cells);
}),
});
py.addMembers($Step_90, {
__str__: function () {
let self$1 = this;
return py.getattr(self$1, "text");
},
parts: py.cached_property(function () {
let setting$1, cells$1, number$1, is_mine$1, is_whole$1, self$1 = this, $1_0;
setting$1 = self$1._timeline.setting(self$1._place, self$1.clues, self$1.uses_total);
[cells$1, number$1] = py.unpack(py.tupled([py.or(self$1.safe_cells, self$1.mine_cells), py.getattr(setting$1.shape, "number")]), 2);
is_mine$1 = py.dict(py.gathered((made) => { for (const cell$2 of cells$1) made.push([number$1(cell$2), (py.isIn(cell$2, self$1.mine_cells))]); }));
is_whole$1 = (py.bool($1_0 = self$1.pattern) ? (py.lt(py.invoke(self$1.pattern, "count", "-"), py.len(self$1.clues))) : $1_0);
return $Narrator_181(setting$1).tell(is_mine$1, (py.bool(is_whole$1) ? self$1.pattern : null));
}),
position: py.property(function () {
let self$1 = this;
return self$1._timeline.position(self$1._place);
}),
size: py.property(function () {
let self$1 = this;
return (py.bool(self$1.pattern) ? 2 : py.add(py.len(self$1.clues), self$1.uses_total));
}),
text: py.cached_property(function () {
let step$1 = this;
return py.invoke(" ", "join", py.gathered((made) => { for (const part$2 of step$1.parts) made.push(py.getattr(part$2, "text")); }));
}),
});
py.addMembers($Timeline_91, {
__init__: py.takes("shape mines numbers", function (shape$1, mines$1, numbers$1) {
let self$1 = this;
self$1._shape = shape$1;
self$1._mines = mines$1;
self$1._numbers = numbers$1.ravel();
self$1._known_after = np.full(shape$1.size, 2147483647, np.int32);
} /* end */),
position: function (steps$1) {
let known$1, shown$1, self$1 = this;
known$1 = (py.le(self$1._known_after, steps$1));
shown$1 = np.where(known$1, self$1._numbers, np.int8(-1));
return $position_of_171(self$1._shape, self$1._mines, shown$1, py.and(known$1, (py.eq(shown$1, -1))));
},
record: py.takes("cells steps", function (cells$1, steps$1) {
let self$1 = this;
py.setItem(steps$1, self$1._known_after, py.list(cells$1));
} /* end */),
setting: py.takes("steps clues uses_total", function (steps$1, clues$1, uses_total$1) {
let shape$1, constraints$1, numbers$1, has_blanks$1, known$1, found$1, undecided$1, clue$1, around$1, shown$1, flags$1, self$1 = this, $1_0;
[shape$1, constraints$1, numbers$1, has_blanks$1] = py.unpack(py.tupled([self$1._shape, py.dict([]), py.dict([]), self$1.is_paper]), 4);
if ((py.bool(uses_total$1) && ((self$1._mines != null)))) {
known$1 = py.or((py.le(self$1._known_after, steps$1)), shape$1.is_hole);
found$1 = np.count_nonzero(py.and(known$1, (py.eq(self$1._numbers, -1))));
undecided$1 = py.frozenset(np.flatnonzero(py.invert(known$1)).tolist());
py.setItem($Constraint_246(undecided$1, py.sub(self$1._mines, py.int(found$1))), constraints$1, -1);
py.setItem(self$1._mines, numbers$1, -1);
}
for (clue$1 of py.map(py.getattr(shape$1, "number"), clues$1)) {
around$1 = shape$1.around(clue$1);
undecided$1 = py.frozenset(py.gathered((made) => { for (const cell$2 of around$1) if ((py.gt(self$1._known_after.item(cell$2), steps$1))) made.push(cell$2); }));
shown$1 = py.gathered((made) => { for (const cell$2 of around$1) if ((py.notIn(cell$2, undecided$1))) made.push(self$1._numbers.item(cell$2)); });
py.setItem(self$1._numbers.item(clue$1), numbers$1, clue$1);
py.setItem($Constraint_246(undecided$1, py.sub(py.item(numbers$1, clue$1), py.invoke(shown$1, "count", -1))), constraints$1, clue$1);
has_blanks$1 = py.inPlace(py.or, has_blanks$1, (py.isIn(-2, shown$1)));
}
flags$1 = (py.bool($1_0 = self$1.unproved_flags) ? py.and(self$1.unproved_flags, $cells_of_249(constraints$1.values())) : $1_0);
return $Setting_250(shape$1, constraints$1, numbers$1, flags$1, has_blanks$1);
} /* end */),
is_paper: false,
unproved_flags: $member_364,
});
py.addMembers($Proof_92, {
clues: py.property(function () {
let self$1 = this;
return py.item(self$1.constraints, py.slice(self$1.uses_total, null, null));
}),
is_mine: py.property(function () {
let self$1 = this;
return py.or(py.dict.fromkeys(self$1.safe, false), py.dict.fromkeys(self$1.mines, true));
}),
of: py.classmethod(py.takes("constraints is_mine", function (constraints$1, is_mine$1) {
let mines$1, cls$1 = this;
mines$1 = py.frozenset(py.gathered((made) => { for (const cell$2 of is_mine$1) if (py.bool(py.item(is_mine$1, cell$2))) made.push(cell$2); }));
return cls$1(py.tuple(py.sorted(constraints$1)), py.sub(py.frozenset(is_mine$1), mines$1), mines$1);
} /* end */)),
uses_total: py.property(function () {
let self$1 = this;
return (py.eq(py.item(self$1.constraints, 0), -1));
}),
});
py.addMembers($Pattern_104, {
name: py.property(function () {
let self$1 = this;
return (py.bool(self$1.reduced) ? (py.format(self$1.needs) + " reduced") : self$1.needs);
}),
});
py.addMembers($View_114, {
of: py.classmethod(py.takes("rows mines shape", function (rows$1, mines$1, shape$1 = "grid") {
let cls$1 = this;
return cls$1($Position_65(rows$1, mines$1, shape$1));
} /* end */)),
});
py.addMembers($_StartSearch_116, {
__init__: py.takes("board engine deadline", function (board$1, engine$1, deadline$1) {
let numbers$1, fast$1, play$1, play_blind$1, self$1 = this;
[self$1._shape, self$1._deadline] = py.unpack(py.tupled([$shape_of_24(board$1), deadline$1]), 2);
[numbers$1, self$1._all] = py.unpack(py.tupled([board$1.numbers.ravel(), self$1._shape.size]), 2);
self$1._is_zero = (py.eq(numbers$1, 0));
self$1._starts = np.flatnonzero(py.or(self$1._is_zero, (py.eq(numbers$1, board$1.mines))));
if (!py.bool(py.len(self$1._starts))) {
self$1._starts = py.item(np.flatnonzero((py.ge(numbers$1, 0))), py.slice(null, 1, null));
}
if (!py.bool(py.len(self$1._starts))) {
throw py.raised($InputError_33("Every cell of the board is a mine, so it has no start."));
}
self$1.works = np.zeros(self$1._all, np.bool_);
[self$1.best, self$1.best_decided] = py.unpack(py.tupled([py.int(py.item(self$1._starts, 0)), py.item(self$1._starts, py.slice(null, 0, null))]), 2);
self$1._best_reach = 0;
self$1._most_reach = np.full(self$1._all, self$1._all, np.int32);
self$1._covered = np.ones(self$1._all, np.bool_);
self$1._explorer = null;
if ((py.eq(engine$1, "fast"))) {
fast$1 = $_engine_for_106($FastEngine_145, self$1._shape, $rules_of_146(board$1));
self$1._explorer = $FastExplorer_182(fast$1, $words_of_147(board$1), self$1.works, deadline$1);
self$1._play = py.getattr(self$1._explorer, "play");
} else {
play$1 = $player_of_119(board$1, engine$1);
play_blind$1 = function (start$2) {
let outcome$2, undecided$2;
[outcome$2, undecided$2] = py.unpack(play$1([start$2], deadline$1), 2);
return py.tupled([outcome$2, np.flatnonzero(py.and(py.invert(undecided$2), py.invert(self$1._shape.is_hole)))]);
};
self$1._play = play_blind$1;
}
} /* end */),
find_best: function () {
let start$1, most_hopeful_first$1, self$1 = this;
for (start$1 of self$1._starts.tolist()) {
if (py.bool(self$1._could_be_best(start$1))) {
self$1._try(start$1);
if ((py.gt(self$1._best_reach, py.mul(0.125, self$1._all)))) {
break;
}
}
}
if (py.bool(py.item(self$1.works, self$1.best))) {
return null;
}
self$1._bound_the_rest();
most_hopeful_first$1 = py.call(np.argsort, [py.neg(py.item(self$1._most_reach, self$1._starts))], {kind: "stable"});
for (start$1 of py.item(self$1._starts, most_hopeful_first$1).tolist()) {
if (py.bool(self$1._could_be_best(start$1))) {
self$1._try(start$1);
}
}
},
find_others: function () {
let scattered$1, start$1, self$1 = this;
if (py.bool(py.item(self$1.works, self$1.best))) {
scattered$1 = np.argsort(py.mod(py.mul(np.arange(py.len(self$1._starts)), 1.618033988749895), 1));
for (start$1 of py.item(self$1._starts, scattered$1).tolist()) {
if ((!py.bool(py.item(self$1.works, start$1)) && (py.eq(py.item(self$1._most_reach, start$1), self$1._all)))) {
self$1._try(start$1);
}
}
}
},
_bound_the_rest: function () {
let untried$1, start$1, outcome$1, decided$1, self$1 = this, $1_0;
if (((self$1._explorer == null))) {
return null;
}
untried$1 = py.item(self$1._starts, (py.eq(py.item(self$1._most_reach, self$1._starts), self$1._all)));
($1_0 = self$1._explorer.head_start()).enter?.();
try {
for (start$1 of untried$1.tolist()) {
if ((py.eq(py.item(self$1._most_reach, start$1), self$1._all))) {
self$1._deadline.check();
[outcome$1, decided$1] = py.unpack(self$1._play(start$1), 2);
if (((outcome$1 === "needs-guess"))) {
self$1._limit(decided$1, py.add(self$1._best_reach, py.len(decided$1)));
}
}
}
} catch (caught) { if (!$1_0.suppresses?.(caught)) throw caught; } finally { $1_0.exit?.(); }
},
_could_be_best: py.takes("start", function (start$1) {
let self$1 = this;
return (py.gt(py.tupled([py.item(self$1._most_reach, start$1), py.neg(start$1)]), py.tupled([self$1._best_reach, py.neg(self$1.best)])));
} /* end */),
_try: py.takes("start", function (start$1) {
let outcome$1, decided$1, reach$1, opened$1, self$1 = this, $1_0;
if (py.bool(self$1._best_reach)) {
self$1._deadline.check();
}
[outcome$1, decided$1] = py.unpack(self$1._play(start$1), 2);
reach$1 = (((outcome$1 === "no-guess")) ? self$1._all : py.len(decided$1));
if ((py.gt(py.tupled([reach$1, py.neg(start$1)]), py.tupled([self$1._best_reach, py.neg(self$1.best)])))) {
[self$1.best, self$1._best_reach] = py.unpack(py.tupled([start$1, reach$1]), 2);
self$1.best_decided = ((py.eq(reach$1, self$1._all)) ? np.arange(self$1._all) : py.invoke(decided$1, "copy", ));
}
if (((outcome$1 === "gave-up"))) {
throw py.raised($GaveUpError_75);
}
if (((outcome$1 === "needs-guess"))) {
self$1._limit(decided$1, reach$1);
} else {
opened$1 = $reveal_203(self$1._shape, self$1._is_zero, self$1._covered, start$1);
$1_0 = true; py.setItem($1_0, self$1.works, start$1); py.setItem($1_0, self$1.works, py.item(opened$1, py.item(self$1._is_zero, opened$1)));
}
} /* end */),
_limit: py.takes("cells reach", function (cells$1, reach$1) {
let self$1 = this;
py.setItem(np.minimum(py.item(self$1._most_reach, cells$1), reach$1), self$1._most_reach, cells$1);
} /* end */),
});
py.addMembers($Verdict_117, {
__bool__: function () {
let self$1 = this;
return ((self$1.outcome === "no-guess"));
},
position: py.property(function () {
let is_mine$1, is_decided$1, self$1 = this;
[is_mine$1, is_decided$1] = py.unpack(py.tupled([py.getattr(self$1.board, "layout").ravel(), py.invert(py.getattr(self$1, "_undecided"))]), 2);
return $position_on_183(self$1.board, py.and(is_decided$1, py.invert(is_mine$1)), py.and(is_decided$1, is_mine$1));
}),
start: py.property(function () {
let self$1 = this;
return py.getattr(self$1.board, "start");
}),
_undecided: py.cached_property(function () {
let self$1 = this;
if ((((self$1._stuck == null)) || ((self$1.outcome === "no-guess")))) {
return py.and(py.invert($shape_of_24(self$1.board).is_hole), ((self$1.outcome !== "no-guess")));
}
return (py.bool(py.callable(self$1._stuck)) ? self$1._stuck(self$1.board) : self$1._stuck);
}),
undecided: py.property(function () {
let self$1 = this;
return py.frozenset($shape_of_24(self$1.board).cells(np.flatnonzero(py.getattr(self$1, "_undecided"))));
}),
});
py.addMembers($_QuickSpace_120, {
__init__: py.takes("neighbours", function (neighbours$1) {
let self$1 = this;
self$1._space = $new_space_123(neighbours$1, py.item($_ROOMS_122, 0));
py.setItem(5000000, self$1._space.used, "most_steps");
[self$1._used, self$1._passed] = py.unpack(py.tupled([self$1._space.used.view(np.int64), $_itself_184(self$1._space)]), 2);
self$1._unused = py.invoke(self$1._used, "copy", );
} /* end */),
emptied: function () {
let self$1 = this;
py.setItem(self$1._unused, self$1._used, py.slice(null, null, null));
self$1._space.buckets.fill(0);
return self$1._passed;
},
});
py.addMembers($Filters_130, {
__bool__: function () {
let self$1 = this;
return py.bool(self$1.fields());
},
__str__: function () {
let words$1, self$1 = this;
words$1 = (py.bool(self$1.difficulty) ? [("difficulty=" + py.format(py.item(self$1.fields(), "difficulty")))] : []);
words$1 = py.inPlace(py.add, words$1, (py.bool(py.getattr(self$1, "bbbv")) ? [("3bv=" + py.format(py.item(py.getattr(self$1, "bbbv"), 0)) + ".." + py.format(py.item(py.getattr(self$1, "bbbv"), 1)))] : []));
words$1 = py.inPlace(py.add, words$1, (py.bool(self$1.score) ? [("score=" + py.format(py.item(self$1.score, 0)) + ".." + py.format(py.item(self$1.score, 1)))] : []));
words$1 = py.inPlace(py.add, words$1, (py.bool(self$1.pattern) ? [("pattern=" + py.format(py.invoke(",", "join", self$1.pattern)))] : []));
words$1 = py.inPlace(py.add, words$1, (py.bool(self$1.no_total) ? ["no-total"] : []));
words$1 = py.inPlace(py.add, words$1, (py.bool(self$1.every_opening) ? ["every-opening"] : []));
return py.invoke(" ", "join", (py.bool(self$1.puzzle) ? [...words$1, ("puzzle=" + py.format(self$1.puzzle))] : words$1));
},
from_fields: py.classmethod(function (fields$1) {
let cls$1 = this;
return py.call(py.getattr(cls$1, "parse"), [], {...Object.fromEntries(py.dict(py.gathered((made) => { for (const name$2 of $FILTER_KEYWORDS_185) if ((py.isIn(name$2, fields$1))) made.push([name$2, py.item(fields$1, name$2)]); })).items())});
}),
fields: function () {
let fields$1, self$1 = this;
fields$1 = py.dict([]);
if (py.bool(self$1.difficulty)) {
py.setItem(py.invoke("..", "join", py.dict.fromkeys(self$1.difficulty)), fields$1, "difficulty");
}
if (py.bool(py.getattr(self$1, "bbbv"))) {
py.setItem(py.list(py.getattr(self$1, "bbbv")), fields$1, "bbbv");
}
if (py.bool(self$1.score)) {
py.setItem(py.list(self$1.score), fields$1, "score");
}
if (py.bool(self$1.pattern)) {
py.setItem(py.list(self$1.pattern), fields$1, "pattern");
}
if (py.bool(self$1.no_total)) {
py.setItem(true, fields$1, "no_total");
}
if (py.bool(self$1.every_opening)) {
py.setItem(true, fields$1, "every_opening");
}
if (py.bool(self$1.puzzle)) {
py.setItem(self$1.puzzle, fields$1, "puzzle");
}
return fields$1;
},
needs_scoring: py.property(function () {
let self$1 = this, $1_0;
return py.bool((py.bool($1_0 = self$1.score) ? $1_0 : self$1.pattern));
}),
parse: py.classmethod(py.takes("difficulty bbbv no_total puzzle every_opening score pattern", function (difficulty$1 = null, bbbv$1 = null, no_total$1 = false, puzzle$1 = null, every_opening$1 = false, score$1 = null, pattern$1 = null) {
let name$1, value$1, cls$1 = this;
for ([name$1, value$1] of py.tupled([py.tupled(["no_total", no_total$1]), py.tupled(["every_opening", every_opening$1])])) {
if ((!py.isinstance(value$1, py.Hashable) || (py.notIn(value$1, py.tupled([true, false]))))) {
throw py.raised($InputError_33((py.format(name$1) + " must be true or false, not " + py.format($brief_32(value$1)) + ".")));
}
}
if ((py.bool(every_opening$1) && ((puzzle$1 != null)))) {
throw py.raised($InputError_33("A puzzle begins from its givens, and not from a click on an opening. Ask for a puzzle or for every opening, not both."));
}
return py.call(cls$1, [(((difficulty$1 == null)) ? null : $_difficulties_251(difficulty$1)), (((bbbv$1 == null)) ? null : $_numbers_252(bbbv$1, "3BV", 1000000)), py.bool(no_total$1), (((puzzle$1 == null)) ? null : $one_of_7(puzzle$1, "kind of puzzle called", $PUZZLES_253)), py.bool(every_opening$1)], {score: (((score$1 == null)) ? null : $_numbers_252(score$1, "score", 999999999)), pattern: (((pattern$1 == null)) ? null : $_patterns_254(pattern$1))});
} /* end */)),
needs_rating: py.property(function () {
let self$1 = this, $1_0, $1_1;
return (py.bool($1_1 = py.bool((py.bool($1_0 = self$1.difficulty) ? $1_0 : py.getattr(self$1, "bbbv")))) ? $1_1 : self$1.needs_scoring);
}),
rules: py.property(function () {
let self$1 = this;
return (py.bool(self$1.puzzle) ? $Rules_149((py.eq(self$1.puzzle, "paper")), !py.bool(self$1.no_total)) : $GAME_158);
}),
});
py.addMembers($Origin_128, {
from_fields: py.classmethod(function (record$1) {
let request$1, proposals$1, filters$1, click$1, cls$1 = this;
try {
[request$1, proposals$1] = py.unpack(py.tupled([py.item(record$1, "request"), record$1.get("proposals")]), 2);
filters$1 = $Filters_130.from_fields(request$1);
click$1 = (py.bool(filters$1.puzzle) ? $NO_CLICK_186 : request$1);
return py.call(cls$1, [], {seed: $whole_number_34(py.item(record$1, "seed"), "seed", 0, 9007199254740991), index: $whole_number_34(py.item(record$1, "index"), "index", 0, 9007199254740991), method: $_word_187(py.item(record$1, "method")), start: $start_in_record_188(py.item(click$1, "start")), first_click: $_word_187(py.item(click$1, "first_click")), release: $_word_187(py.item(record$1, "release")), filters: filters$1, proposals: (((proposals$1 == null)) ? null : $whole_number_34(proposals$1, "proposals"))});
} catch (caught) {
if (py.isinstance(caught, py.KeyError, py.TypeError, py.ValueError)) {
return null;
} else throw caught;
}
}),
fields: function () {
let start$1, click$1, self$1 = this;
start$1 = (py.isinstance(py.getattr(self$1, "start"), py.str) ? py.getattr(self$1, "start") : py.list(py.getattr(self$1, "start")));
click$1 = (py.bool(self$1.filters.puzzle) ? py.dict([]) : py.dict([["start", start$1], ["first_click", self$1.first_click]]));
return py.dict([["seed", self$1.seed], ["index", py.getattr(self$1, "index")], ["method", self$1.method], ...(((self$1.proposals == null)) ? py.dict([]) : py.dict([["proposals", self$1.proposals]])).items(), ["request", py.or(click$1, self$1.filters.fields())], ["release", py.getattr(self$1, "release")]]);
},
});
py.addMembers($Graph_144, {
__str__: function () {
let self$1 = this;
return "graph";
},
from_edges: py.classmethod(function (nodes$1, edges$1) {
let owner$1 = this;
throw py.raised($InputError_33("Only noguess for Python takes a graph. Choose grid, torus, hex or knight."));
}),
edges: py.property(function () {
let self$1 = this;
return np.frombuffer(self$1._edges, "<i4").reshape((-1), 2);
}),
});
py.addMembers($FastEngine_145, {
__init__: py.takes("shape tuning uses_total rules", function (shape$1, tuning$1 = null, uses_total$1 = true, rules$1 = $GAME_158) {
let self$1 = this, $1_0, $1_1;
self$1._shape = shape$1;
self$1._tuning = (py.bool($1_0 = tuning$1) ? $1_0 : $_tuning_189());
self$1._uses_total = (py.bool($1_1 = uses_total$1) ? rules$1.tells_total : $1_1);
self$1._paper = rules$1.paper;
} /* end */),
play: function (layout$1, givens$1, deadline$1) {
let result$1, self$1 = this;
py.setItem(layout$1, py.getattr(self$1.table_player, "layout"), py.slice(null, py.len(layout$1), null));
result$1 = $play_on_190(self$1._passed_table_player, py.call(np.array, [givens$1, np.int32], {ndmin: 1}), false);
return $PlayResult_191(self$1.finish(result$1, deadline$1), self$1._undecided());
},
_passed_table_player: py.cached_property(function () {
let self$1 = this;
return $_itself_184(self$1.table_player);
}),
_undecided: function () {
let self$1 = this;
return (py.le(py.item(self$1.table_player.table.kind, py.slice(null, (-1), null)), 1));
},
finish: function (result$1, deadline$1) {
let prover$1, proved$1, self$1 = this;
prover$1 = $Prover_176(deadline$1);
try {
while ((py.isIn(result$1, py.tupled([3, 2])))) {
deadline$1.check();
proved$1 = $_NO_CELLS_255;
if ((py.eq(result$1, 2))) {
proved$1 = self$1._ask(prover$1);
if (!py.bool(py.len(proved$1))) {
break;
}
}
result$1 = $play_on_190(self$1._passed_table_player, proved$1, true);
}
} catch (caught) {
if (py.isinstance(caught, $GaveUpError_75)) {
return "gave-up";
} else throw caught;
}
return ((py.eq(result$1, 0)) ? "no-guess" : "needs-guess");
},
table_player: py.cached_property(function () {
let shape$1, words$1, bits$1, self$1 = this;
shape$1 = self$1._shape;
[words$1, bits$1] = py.unpack(py.tupled([$word_count_195(shape$1), $cell_bits_234(shape$1)]), 2);
return $table_player_256(shape$1.neighbours, words$1, bits$1, self$1._tuning.table_budget, self$1._uses_total, shape$1.hole_numbers, self$1._paper);
}),
_ask: function (prover$1) {
let table$1, mines$1, proved$1, self$1 = this;
table$1 = self$1.table_player.table;
mines$1 = (py.bool(self$1._uses_total) ? py.int(np.count_nonzero((py.eq(table$1.kind, 1)))) : null);
proved$1 = prover$1.prove($live_clues_365(table$1), (function () {
return np.flatnonzero(self$1._undecided()).tolist();
}), mines$1);
return np.array(py.sorted(proved$1), np.int32);
},
player: py.cached_property(function () {
let shape$1, cells$1, bits$1, stride$1, budget$1, frame$1, rules$1, is_cell$1, self$1 = this;
shape$1 = self$1._shape;
if ((!py.bool(self$1._tuning.vectors) || !(py.bool($frame_of_331(shape$1)) || py.bool($is_tiled_366(shape$1))))) {
return self$1.table_player;
}
[cells$1, bits$1] = py.unpack(py.tupled([$all_cells_232(shape$1), $cell_bits_234(shape$1)]), 2);
[stride$1, budget$1] = py.unpack(py.tupled([$stride_211(shape$1), self$1._tuning.vector_budget]), 2);
if (py.bool((frame$1 = $frame_of_331(shape$1)))) {
rules$1 = py.tupled([self$1._uses_total, self$1._paper]);
return $vector_player_367(frame$1, cells$1, stride$1, bits$1, budget$1, ...rules$1);
}
is_cell$1 = py.invert(shape$1.is_hole.reshape(shape$1.height, shape$1.width));
return $_never_called_63(shape$1.kind, is_cell$1, cells$1, stride$1, budget$1, self$1.table_player);
}),
screen: function (layouts$1, givens$1, deadline$1) {
let statuses$1, done$1, at$1, self$1 = this;
statuses$1 = np.empty(py.len(layouts$1), np.uint8);
[layouts$1, givens$1] = py.unpack(py.tupled([np.ascontiguousarray(layouts$1), $as_rows_397(givens$1)]), 2);
done$1 = 0;
while ((py.lt(done$1, py.len(layouts$1)))) {
done$1 = py.inPlace(py.add, done$1, $screen_398(self$1._passed_player, py.item(layouts$1, py.slice(done$1, null, null)), py.item(givens$1, py.slice(done$1, null, null)), py.item(statuses$1, py.slice(done$1, null, null))));
}
for (at$1 of np.flatnonzero((py.eq(statuses$1, 2)))) {
deadline$1.restart();
py.setItem(py.invoke($OUTCOMES_274, "index", self$1.play(py.item(layouts$1, at$1), py.item(givens$1, at$1), deadline$1).outcome), statuses$1, at$1);
}
return statuses$1;
},
_passed_player: py.cached_property(function () {
let self$1 = this;
return $_itself_184(self$1.player);
}),
});
py.addMembers($Knowledge_162, {
__getitem__: function (name$1) {
let mines_left$1, self$1 = this;
if ((py.ne(name$1, -1))) {
return py.item(self$1.clues, name$1);
}
if (((self$1._total == null))) {
if ((((mines_left$1 = self$1.mines_left) == null))) {
throw py.raised(py.KeyError(name$1));
}
self$1._total = $Constraint_246(py.frozenset(self$1.undecided()), mines_left$1);
}
return self$1._total;
},
__init__: py.takes("shape mines", function (shape$1, mines$1) {
let self$1 = this;
self$1.shape = shape$1;
self$1.mines = mines$1;
self$1.undecided_count = shape$1.cell_count;
self$1.is_undecided = py.bytearray(np.append(py.invert(shape$1.is_hole), false));
self$1.found = py.set();
self$1.shown = py.dict([]);
self$1.clues = py.dict([]);
self$1.clues_over = py.dict([]);
self$1.clashes = false;
self$1._total = null;
self$1.neighbours = shape$1.neighbours;
} /* end */),
copy: function () {
let other$1, self$1 = this;
other$1 = py.copy(self$1);
[other$1.is_undecided, other$1.found] = py.unpack(py.tupled([py.invoke(self$1.is_undecided, "copy", ), py.invoke(self$1.found, "copy", )]), 2);
[other$1.shown, other$1.clues] = py.unpack(py.tupled([py.invoke(self$1.shown, "copy", ), py.invoke(self$1.clues, "copy", )]), 2);
other$1.clues_over = py.invoke(self$1.clues_over, "copy", );
return other$1;
},
decide: py.takes("cell is_mine", function (cell$1, is_mine$1) {
let changed$1, clues$1, decided$1, clue$1, cells$1, mines$1, self$1 = this, $1_0;
py.setItem(false, self$1.is_undecided, cell$1);
self$1._total = null;
self$1.undecided_count = py.inPlace(py.sub, self$1.undecided_count, 1);
if (py.bool(is_mine$1)) {
self$1.found.add(cell$1);
}
changed$1 = py.invoke(self$1.clues_over, "pop", cell$1, py.tupled([]));
[clues$1, decided$1] = py.unpack(py.tupled([self$1.clues, py.set([cell$1])]), 2);
for (clue$1 of changed$1) {
[cells$1, mines$1] = py.unpack(py.item(clues$1, clue$1), 2);
[cells$1, mines$1] = py.unpack(py.tupled([py.sub(cells$1, decided$1), py.sub(mines$1, is_mine$1)]), 2);
if ((py.bool(mines$1) && !(py.lt(0, ($1_0 = mines$1)) && py.le($1_0, py.len(cells$1))))) {
self$1.clashes = true;
}
if (py.bool(cells$1)) {
py.setItem($_new_constraint_257(py.tupled([cells$1, mines$1])), clues$1, clue$1);
} else {
clues$1.pop(clue$1);
}
}
return changed$1;
} /* end */),
finished: py.property(function () {
let self$1 = this;
return (py.eq(self$1.mines, py.add(py.len(self$1.found), self$1.undecided_count)));
}),
of: py.classmethod(function (position$1, deadline$1) {
let shape$1, numbers$1, covered$1, knowledge$1, clues$1, clue$1, cls$1 = this;
[shape$1, numbers$1] = py.unpack(py.tupled([$shape_of_24(position$1), position$1.numbers]), 2);
covered$1 = (py.eq(numbers$1, -1));
knowledge$1 = cls$1(shape$1, position$1.mines);
py.setItem(covered$1.tobytes(), knowledge$1.is_undecided, py.slice(null, (-1), null));
knowledge$1.undecided_count = py.invoke(knowledge$1.is_undecided, "count", 1);
clues$1 = np.flatnonzero(py.and((py.ge(numbers$1, 0)), (py.gt(shape$1.count_around(covered$1), 0))));
for (clue$1 of deadline$1.watch(clues$1.tolist())) {
knowledge$1.show(clue$1, numbers$1.item(clue$1));
}
return knowledge$1;
}),
total: py.property(function () {
let self$1 = this;
return (((self$1.mines == null)) ? null : py.item(self$1, -1));
}),
undecided: function () {
let self$1 = this;
return np.flatnonzero(np.frombuffer(self$1.is_undecided, np.bool_)).tolist();
},
interior: function () {
let self$1 = this;
return py.gathered((made) => { for (const cell$2 of self$1.undecided()) if ((py.notIn(cell$2, self$1.clues_over))) made.push(cell$2); });
},
linked: function* (clues$1) {
let reached$1, seen$1, clue$1, new$1, self$1 = this;
reached$1 = py.sorted(clues$1);
seen$1 = py.set(reached$1);
for (clue$1 of reached$1) {
(yield clue$1);
new$1 = py.sorted(py.sub(self$1.overlapping(clue$1), seen$1));
reached$1 = py.inPlace(py.add, reached$1, new$1);
seen$1.update(new$1);
}
},
mines_left: py.property(function () {
let self$1 = this;
return (((self$1.mines == null)) ? null : py.sub(self$1.mines, py.len(self$1.found)));
}),
show: function (clue$1, number$1) {
let around$1, is_undecided$1, cells$1, mines$1, cell$1, self$1 = this;
around$1 = py.item(self$1.neighbours, clue$1).tolist();
is_undecided$1 = self$1.is_undecided;
if (py.bool((cells$1 = py.gathered((made) => { for (const cell$2 of around$1) if (py.bool(py.item(is_undecided$1, cell$2))) made.push(cell$2); })))) {
py.setItem(number$1, self$1.shown, clue$1);
mines$1 = py.sub(number$1, py.len(self$1.found.intersection(around$1)));
py.setItem($_new_constraint_257(py.tupled([py.frozenset(cells$1), mines$1])), self$1.clues, clue$1);
for (cell$1 of cells$1) {
py.setItem(py.tupled([...self$1.clues_over.get(cell$1, py.tupled([])), clue$1]), self$1.clues_over, cell$1);
}
}
return (py.bool(cells$1) ? py.tupled([clue$1]) : py.tupled([]));
},
overlapping: function (clue$1) {
let over$1, self$1 = this;
over$1 = self$1.clues_over;
return py.sub(py.set(py.gathered((made) => { for (const cell$2 of py.getattr(py.item(self$1.clues, clue$1), "cells")) for (const other$2 of py.item(over$1, cell$2)) made.push(other$2); })), py.set([clue$1]));
},
});
py.addMembers($Request_165, {
__str__: function () {
let self$1 = this;
return self$1.shape.spec(self$1.mines);
},
cleared: py.cached_property(function () {
let shape$1, start$1, around$1, table$1, request$1 = this;
[shape$1, start$1] = py.unpack(py.tupled([request$1.shape, py.getattr(request$1, "start")]), 2);
if ((py.isinstance(start$1, py.str) || (py.ne(request$1.first_click, "opening")) || !py.bool(shape$1.is_full_grid))) {
return $cleared_258(request$1);
}
around$1 = py.gathered((made) => { for (const [down$2, right$2] of py.item($MOVES_223, "grid")) made.push(py.tupled([py.add(py.item(start$1, 0), down$2), py.add(py.item(start$1, 1), right$2)])); });
table$1 = np.empty(py.tupled([py.add(shape$1.size, 1), py.len(around$1)]), np.int32);
py.setItem(py.gathered((made) => { let $2_0, $2_1;
for (const at$2 of around$1) made.push((((py.le(0, ($2_0 = py.item(at$2, 0))) && py.lt($2_0, shape$1.height)) && (py.le(0, ($2_1 = py.item(at$2, 1))) && py.lt($2_1, shape$1.width))) ? shape$1.number(at$2) : shape$1.size)); }), table$1, shape$1.number(start$1));
return table$1;
}),
from_arguments: py.classmethod(function (arguments$1) {
let keywords$1, cls$1 = this;
keywords$1 = py.dict(py.gathered((made) => { for (const name$2 of $REQUEST_KEYWORDS_163) made.push([name$2, py.item(arguments$1, name$2)]); }));
return py.call(py.getattr(cls$1, "parse"), [py.item(arguments$1, "spec"), py.item(arguments$1, "start")], {...Object.fromEntries(keywords$1.items())});
}),
key: py.takes("seed", function (seed$1) {
let text$1, self$1 = this;
text$1 = (py.format(self$1._in_words) + " seed=" + py.format(seed$1));
return py.invoke(py.int, "from_bytes", py.item(py.sha256(py.invoke(text$1, "encode", )).digest(), py.slice(null, 8, null)), "little");
} /* end */),
origin: py.takes("seed", function (seed$1) {
let self$1 = this;
return $Origin_128(seed$1, 0, self$1.method, py.getattr(self$1, "start"), self$1.first_click, "0.4.0", self$1.filters, self$1.proposals);
} /* end */),
parse: py.classmethod(py.takes("spec start first_click method shape outline proposals **", function (spec$1, start$1 = null, first_click$1 = "opening", method$1 = "auto", shape$1 = "grid", outline$1 = null, proposals$1 = null, filters$1 = py.dict()) {
let checked_shape$1, mines$1, checked_filters$1, request$1, cls$1 = this;
[checked_shape$1, mines$1] = py.unpack($parse_spec_11(spec$1, shape$1, outline$1), 2);
checked_filters$1 = py.call(py.getattr($Filters_130, "parse"), [], {...Object.fromEntries(filters$1.items())});
if (py.bool(checked_filters$1.puzzle)) {
$_check_no_click_259(start$1, first_click$1, method$1, proposals$1);
[start$1, first_click$1, method$1] = py.unpack(py.tupled([py.item($NO_CLICK_186, "start"), py.item($NO_CLICK_186, "first_click"), "prune"]), 3);
} else {
method$1 = $one_of_7(method$1, "method", $METHODS_260);
}
if ((((proposals$1 != null)) && (py.notIn(method$1, py.tupled(["auto", "walk"]))))) {
throw py.raised($InputError_33(("Only a walk makes proposals, and the method is " + py.format($brief_32(method$1)) + ".")));
}
request$1 = cls$1(checked_shape$1, mines$1, $check_start_to_make_261(checked_shape$1, start$1), $one_of_7(first_click$1, "first click", $FIRST_CLICKS_262), (((proposals$1 == null)) ? method$1 : "walk"), checked_filters$1, (((proposals$1 == null)) ? null : $whole_number_34(proposals$1, "proposals", 0, 9007199254740991)));
if (!py.bool(py.len(request$1.starts))) {
throw py.raised($InputError_33(request$1._why_no_room()));
}
return request$1;
} /* end */)),
starts: py.cached_property(function () {
let cells$1, room$1, self$1 = this;
[cells$1, room$1] = py.unpack(self$1._room(), 2);
return py.item(cells$1, (py.ge(room$1, self$1.mines)));
}),
_in_words: py.cached_property(function () {
let words$1, self$1 = this;
words$1 = [py.str(self$1)];
if (!py.bool(self$1.filters.puzzle)) {
py.invoke(words$1, "append", ("start=" + py.format($start_text_368(py.getattr(self$1, "start"))) + " first-click=" + py.format(self$1.first_click)));
}
if (py.bool(self$1.shape.holes)) {
py.invoke(words$1, "append", ("holes=" + py.format(py.sha256(self$1.shape.holes).hexdigest())));
}
if (py.bool(self$1.shape.graph)) {
py.invoke(words$1, "append", ("edges=" + py.format(py.sha256(self$1.shape.graph.edges.tobytes()).hexdigest())));
}
if (py.bool(self$1.filters)) {
py.invoke(words$1, "append", py.str(self$1.filters));
}
if ((py.notIn(self$1.method, py.tupled(["auto", "reject"])))) {
py.invoke(words$1, "append", ("method=" + py.format(self$1.method)));
}
if (((self$1.proposals != null))) {
py.invoke(words$1, "append", ("proposals=" + py.format(self$1.proposals)));
}
return py.invoke(" ", "join", words$1);
}),
_room: function () {
let shape$1, cells$1, self$1 = this;
shape$1 = self$1.shape;
if (py.isinstance(py.getattr(self$1, "start"), py.str)) {
cells$1 = np.flatnonzero(py.invert(shape$1.is_hole)).astype(np.int32);
} else {
cells$1 = np.array([shape$1.number(py.getattr(self$1, "start"))], np.int32);
}
return py.tupled([cells$1, py.sub(py.sub(shape$1.cell_count, 1), py.call(py.getattr((py.ne(py.item(self$1.cleared, cells$1), shape$1.size)), "sum"), [], {axis: 1}))]);
},
_why_no_room: function () {
let cells$1, where$1, fit$1, message$1, self$1 = this;
cells$1 = self$1.shape.cell_count;
if (py.bool(self$1.filters.puzzle)) {
return ("Too many mines for " + py.format(self$1) + ": with one cell safe, at most " + py.format(py.sub(cells$1, 1)) + " fit.");
}
where$1 = "the start";
if (!py.isinstance(py.getattr(self$1, "start"), py.str)) {
where$1 = py.inPlace(py.add, where$1, (" at " + py.format($start_text_368(py.getattr(self$1, "start")))));
}
fit$1 = py.int(py.item(self$1._room(), 1).max());
if ((py.eq(self$1.first_click, "safe"))) {
return ("Too many mines for " + py.format(self$1) + ": with " + py.format(where$1) + " clear, at most " + py.format(fit$1) + " fit.");
}
message$1 = ("Too many mines for " + py.format(self$1) + ": with " + py.format(where$1) + " and its neighbours clear, ");
message$1 = py.inPlace(py.add, message$1, ("at most " + py.format(fit$1) + " fit."));
if ((py.lt(self$1.mines, cells$1))) {
message$1 = py.inPlace(py.add, message$1, (" With the first click only 'safe', " + py.format(py.sub(cells$1, 1)) + " do."));
}
return message$1;
},
});
py.addMembers($Prover_176, {
__init__: function (deadline$1) {
let self$1 = this;
self$1._deadline = deadline$1;
self$1._cache = py.dict([]);
self$1._prefers_counting = null;
},
all_proved: py.takes("clues total frugal", function (clues$1, total$1 = null, frugal$1 = false) {
let parts$1, by_counting$1, self$1 = this;
parts$1 = py.list(self$1._layouts_of(clues$1).values());
if (((total$1 == null))) {
return py.dict(py.gathered((made) => { for (const part$2 of parts$1) for (const [cell$2, kind$2] of py.getattr(part$2, "proved").items()) made.push([cell$2, kind$2]); }));
}
by_counting$1 = py.call(py.partial, [$proved_by_counting_263, clues$1, total$1], {frugal: frugal$1});
return self$1._ask(py.partial($prove_by_total_264, parts$1, total$1), by_counting$1);
} /* end */),
clear_cache: function () {
let self$1 = this;
self$1._cache = py.dict([]);
},
layout: py.takes("clues total", function (clues$1, total$1) {
let by_counting$1, self$1 = this;
if (((total$1 == null))) {
return $any_layout_265(clues$1, null, self$1._deadline);
}
by_counting$1 = py.partial($layout_by_counting_266, clues$1, total$1);
return self$1._ask(py.partial($any_layout_265, clues$1, total$1), by_counting$1);
} /* end */),
_ask: function (by_sat$1, by_counting$1) {
let self$1 = this, $1_0, $1_1;
if (((self$1._prefers_counting == null))) {
($1_0 = py.suppress($_SatTooSlowError_369)).enter?.();
try {
return by_sat$1($_itself_184(self$1._deadline));
} catch (caught) { if (!$1_0.suppresses?.(caught)) throw caught; } finally { $1_0.exit?.(); }
self$1._prefers_counting = true;
}
if (py.bool(self$1._prefers_counting)) {
($1_1 = py.suppress($GaveUpError_75)).enter?.();
try {
return by_counting$1(self$1._deadline);
} catch (caught) { if (!$1_1.suppresses?.(caught)) throw caught; } finally { $1_1.exit?.(); }
self$1._prefers_counting = false;
}
return by_sat$1(self$1._deadline);
},
_layouts_of: function (clues$1) {
let parts$1, part$1, self$1 = this;
self$1._deadline.check();
parts$1 = $components_293(clues$1, self$1._deadline);
for (part$1 of parts$1) {
if ((py.notIn(part$1, self$1._cache))) {
py.setItem($CountedComponent_370(part$1, self$1._deadline), self$1._cache, part$1);
}
}
return py.dict(py.gathered((made) => { for (const part$2 of parts$1) made.push([part$2, py.item(self$1._cache, part$2)]); }));
},
clash: py.takes("clues total", function (clues$1, total$1) {
let self$1 = this;
return ((self$1._ask(py.partial($any_layout_265, clues$1, total$1), py.partial($chances_by_cases_292, clues$1, total$1)) == null));
} /* end */),
prove: py.takes("clues undecided mines", function (clues$1, undecided$1, mines$1) {
let parts$1, proved$1, total$1, self$1 = this, $1_0;
$1_0 = self$1._layouts_of(clues$1); self$1._cache = $1_0; parts$1 = $1_0;
proved$1 = py.dict(py.gathered((made) => { for (const part$2 of parts$1.values()) for (const [cell$2, kind$2] of py.getattr(part$2, "proved").items()) made.push([cell$2, kind$2]); }));
if ((py.bool(proved$1) || ((mines$1 == null)))) {
return proved$1;
}
total$1 = $Constraint_246(py.frozenset(undecided$1()), mines$1);
return py.call(py.getattr(self$1, "all_proved"), [clues$1, total$1], {frugal: true});
} /* end */),
});
py.addMembers($ClueRules_177, {
__init__: function (knowledge$1, deadline$1) {
let self$1 = this;
self$1._knowledge = knowledge$1;
self$1._deadline = deadline$1;
[self$1._for_one, self$1._for_two] = py.unpack(py.tupled([$Worklist_178(knowledge$1.clues), $Worklist_178()]), 2);
},
decide: py.takes("cell is_mine", function (cell$1, is_mine$1) {
let changed$1, self$1 = this;
if (py.bool((changed$1 = self$1._knowledge.decide(cell$1, is_mine$1)))) {
self$1._for_one.add(changed$1);
}
return changed$1;
} /* end */),
one_clue: function () {
let clues$1, clue$1, constraint$1, mines$1, self$1 = this;
clues$1 = self$1._knowledge.clues;
while ((((clue$1 = self$1._for_one.pop_among(clues$1)) != null))) {
self$1._deadline.check();
if (py.bool((constraint$1 = py.item(clues$1, clue$1)).is_decisive)) {
mines$1 = (py.bool(constraint$1.mines) ? py.getattr(constraint$1, "cells") : py.frozenset());
return $Proof_92(py.tupled([clue$1]), py.sub(py.getattr(constraint$1, "cells"), mines$1), mines$1);
}
self$1._for_two.add(py.tupled([clue$1]));
}
return null;
},
show: function (clue$1, number$1) {
let self$1 = this;
self$1._for_one.add(self$1._knowledge.show(clue$1, number$1));
},
two_clues: function () {
let clues$1, cell$1, clue$1, proofs$1, other$1, more$1, fewer$1, mines$1, pair$1, self$1 = this;
[clues$1, cell$1] = py.unpack(py.tupled([self$1._knowledge.clues, py.getattr(self$1._knowledge.shape, "cell")]), 2);
while ((((clue$1 = self$1._for_two.pop_among(clues$1)) != null))) {
self$1._deadline.check();
proofs$1 = [];
for (other$1 of self$1._knowledge.overlapping(clue$1)) {
for ([more$1, fewer$1] of py.tupled([py.tupled([py.item(clues$1, clue$1), py.item(clues$1, other$1)]), py.tupled([py.item(clues$1, other$1), py.item(clues$1, clue$1)])])) {
mines$1 = py.sub(py.getattr(more$1, "cells"), py.getattr(fewer$1, "cells"));
if (((py.eq(py.sub(more$1.mines, fewer$1.mines), py.len(mines$1))) && (py.ne(py.getattr(more$1, "cells"), py.getattr(fewer$1, "cells"))))) {
pair$1 = py.tupled([py.min(clue$1, other$1), py.max(clue$1, other$1)]);
py.invoke(proofs$1, "append", $Proof_92(pair$1, py.sub(py.getattr(fewer$1, "cells"), py.getattr(more$1, "cells")), mines$1));
}
}
}
if (py.bool(proofs$1)) {
return py.call(py.min, [proofs$1], {key: (function (each$2) {
return py.tupled([py.dist(...py.map(cell$1, each$2.clues)), each$2.clues]);
})});
}
}
return null;
},
});
py.addMembers($Worklist_178, {
__init__: py.takes("cells", function (cells$1 = py.tupled([])) {
let self$1 = this;
self$1._heap = [];
self$1._in_heap = py.set();
self$1._added = py.set(cells$1);
} /* end */),
add: py.takes("cells", function (cells$1) {
let self$1 = this;
self$1._added.update(cells$1);
} /* end */),
pop_among: function (current$1) {
let cell$1, self$1 = this;
for (cell$1 of self$1._added) {
if (((py.isIn(cell$1, current$1)) && (py.notIn(cell$1, self$1._in_heap)))) {
self$1._in_heap.add(cell$1);
py.heappush(self$1._heap, cell$1);
}
}
py.invoke(self$1._added, "clear", );
while (py.bool(self$1._heap)) {
cell$1 = py.heappop(self$1._heap);
py.invoke(self$1._in_heap, "remove", cell$1);
if ((py.isIn(cell$1, current$1))) {
return cell$1;
}
}
return null;
},
});
py.addMembers($Narrator_181, {
__init__: function (setting$1) {
let self$1 = this;
self$1._setting = setting$1;
self$1._constraints = py.dict(setting$1.constraints);
self$1._sums = py.dict([]);
self$1._parts = [];
self$1._letters = py.dict([]);
self$1._useful = py.dict([]);
self$1._supposing = [];
self$1._decided = py.dict([]);
self$1._groups = py.dict([]);
},
tell: py.takes("is_mine pattern", function (is_mine$1, pattern$1) {
let sums$1, conclusions$1, link$1, constraint$1, premise$1, self$1 = this;
self$1._set_the_scene(pattern$1);
if ((py.eq(py.len(self$1._constraints), 1))) {
self$1._one_constraint(...self$1._constraints);
return py.tuple(self$1._parts);
}
self$1._sums = $sums_of_267(self$1._constraints);
sums$1 = py.dict(py.gathered((made) => { for (const [name$2, terms$2] of self$1._sums.items()) made.push([name$2, $added_up_268(self$1._constraints, terms$2)]); }));
conclusions$1 = $argue_269(self$1._constraints, sums$1, is_mine$1);
self$1._constraints = py.inPlace(py.or, self$1._constraints, sums$1);
self$1._useful = py.dict(py.gathered((made) => { for (const link$2 of conclusions$1) made.push([link$2, py.and(is_mine$1.keys(), py.getattr(link$2, "cells"))]); }));
for (link$1 of $links_of_270(conclusions$1)) {
if (py.bool((constraint$1 = self$1._constraints.get(link$1.constraint)))) {
for (premise$1 of link$1.premises) {
self$1._useful.setdefault(premise$1, py.set()).update(py.and(py.getattr(premise$1, "cells"), py.getattr(constraint$1, "cells")));
}
}
}
for (link$1 of conclusions$1) {
self$1._tell(link$1);
}
return py.tuple(self$1._parts);
} /* end */),
_names: function (names$1) {
let self$1 = this;
return $listed_160(py.gathered((made) => { for (const name$2 of names$1) made.push(self$1._name(name$2)); }), "clue");
},
_one_constraint: function (name$1) {
let cells$1, needs$1, found$1, verdict$1, reason$1, kind$1, text$1, self$1 = this;
[cells$1, needs$1] = py.unpack(py.item(self$1._constraints, name$1), 2);
[found$1, verdict$1] = py.unpack(py.tupled([py.sub(py.item(self$1._setting.numbers, name$1), needs$1), self$1._verdict(cells$1, (py.gt(needs$1, 0)))]), 2);
if ((py.eq(needs$1, 0))) {
reason$1 = (py.bool(found$1) ? ("already touches " + py.format($counted_82(found$1, "mine"))) : "touches no mine");
} else {
if (py.bool(found$1)) {
reason$1 = ("needs " + py.format($counted_82(needs$1, "more mine")) + " and has " + py.format($counted_82(needs$1, "cell")) + " left");
} else {
kind$1 = (py.bool(self$1._setting.has_blanks) ? "undecided" : "covered");
reason$1 = ("has only " + py.format($counted_82(needs$1, (py.format(kind$1) + " neighbour"))));
}
}
text$1 = ((py.eq(name$1, -1)) ? ("so " + py.format(verdict$1) + ".") : (py.format(self$1._name(name$1)) + " " + py.format(reason$1) + ", so " + py.format(verdict$1) + "."));
self$1._say(text$1, [name$1], cells$1, py.tupled([needs$1, needs$1]));
},
_set_the_scene: py.takes("pattern", function (pattern$1) {
let flags$1, words$1, why$1, needs$1, _$1, reduced$1, less$1, text$1, cells$1, left$1, total$1, found$1, undecided$1, self$1 = this;
if (py.bool((flags$1 = self$1._setting.unproved_flags))) {
words$1 = ((py.gt(py.len(flags$1), 1)) ? "flags at {} are" : "flag at {} is");
why$1 = ("as the numbers do not prove " + py.format(((py.gt(py.len(flags$1), 1)) ? "them" : "it")));
self$1._say(("the " + py.format(py.invoke(words$1, "format", self$1._cells(flags$1))) + " not counted, " + py.format(why$1) + "."), py.tupled([]), flags$1);
}
if (py.bool(pattern$1)) {
[needs$1, _$1, reduced$1] = py.unpack(py.invoke(pattern$1, "partition", " "), 3);
less$1 = py.mul("less the mines already found, ", py.bool(reduced$1));
text$1 = (py.format(less$1) + py.format(self$1._names(self$1._constraints)) + " make a " + py.format(needs$1) + " pattern.");
self$1._say(text$1, self$1._constraints, $cells_of_249(self$1._constraints.values()));
}
if ((py.isIn(-1, self$1._constraints))) {
[[cells$1, left$1], total$1] = py.unpack(py.tupled([py.item(self$1._constraints, -1), py.item(self$1._setting.numbers, -1)]), 2);
[found$1, undecided$1] = py.unpack(py.tupled([py.sub(total$1, left$1), $counted_82(py.len(cells$1), "undecided cell")]), 2);
text$1 = ("the board has " + py.format($counted_82(total$1, "mine")) + " for its " + py.format(undecided$1) + ".");
if (py.bool(found$1)) {
text$1 = ("the board has " + py.format($counted_82(total$1, "mine")) + " and " + py.format(found$1) + " " + py.format($_is_371(found$1)) + " found, which leaves " + py.format(total$1) + " - " + py.format(found$1) + " = " + py.format(left$1) + " for the " + py.format(undecided$1) + ".");
}
self$1._say(text$1, [-1], cells$1, py.tupled([left$1, left$1]));
}
} /* end */),
_tell: function (link$1) {
let cells$1, is_mine$1, least$1, most$1, told$1, verdict$1, first$1, text$1, reason$1, claims$1, _$1, left$1, room$1, is_exact$1, outcome$1, whole$1, self$1 = this, $1_0, $1_1;
[cells$1, is_mine$1] = py.unpack(py.tupled([py.getattr(link$1, "cells"), link$1.is_mine]), 2);
if (!py.bool(link$1.decides)) {
[least$1, most$1] = py.unpack($_range_of_372(link$1), 2);
told$1 = self$1._groups.get(cells$1);
return ((py.bool(told$1) && (py.le(least$1, ($1_0 = told$1.least)) && py.le($1_0, ($1_1 = told$1.most)) && py.le($1_1, most$1))) ? told$1 : self$1._bound(link$1));
}
cells$1 = py.frozenset(self$1._useful.get(link$1, cells$1)).difference(self$1._decided);
if (!py.bool(cells$1)) {
return null;
}
verdict$1 = self$1._verdict(cells$1, is_mine$1);
if (py.isinstance(link$1, $Refutation_373)) {
self$1._refutation(link$1);
} else {
if (py.isinstance(link$1, $Likewise_323)) {
[first$1] = py.unpack(py.getattr(py.item(link$1.premises, 0), "cells"), 1);
text$1 = ("The same argument fits cells that touch just the same of these clues: " + py.format(verdict$1) + ".");
self$1._decide(text$1, self$1._setting.constraints, cells$1, is_mine$1, [py.item(self$1._decided, first$1)]);
} else {
if (py.isinstance(link$1, $Unargued_326)) {
text$1 = ("No short argument was found, but in every layout that fits, " + py.format(verdict$1) + ".");
self$1._decide(text$1, self$1._setting.constraints, cells$1, is_mine$1);
} else {
[reason$1, claims$1, _$1] = py.unpack(self$1._reason(link$1), 3);
[left$1, room$1] = py.unpack(self$1._left(link$1, claims$1), 2);
if (py.bool(is_mine$1)) {
is_exact$1 = py.all((function* () { for (const claim$2 of claims$1) yield (py.eq(claim$2.least, claim$2.most)); })());
outcome$1 = (py.format(py.mul("at least ", !py.bool(is_exact$1))) + py.format(left$1) + " for its " + py.format($_other_cells_374(py.len(room$1))));
} else {
if ((py.isIn(link$1.constraint, self$1._sums))) {
whole$1 = py.item(self$1._letters, py.getattr(py.item(self$1._constraints, link$1.constraint), "cells"));
outcome$1 = ("no mine for the rest of " + py.format(whole$1));
} else {
outcome$1 = "no mine for its other cells";
}
}
text$1 = (py.format(reason$1) + " That leaves " + py.format(outcome$1) + ", so " + py.format(verdict$1) + ".");
self$1._decide(text$1, [link$1.constraint], cells$1, is_mine$1, claims$1);
}
}
}
return null;
},
_bound: function (link$1) {
let reason$1, claims$1, loose$1, cells$1, least$1, most$1, left$1, room$1, amount$1, is_exact$1, letter$1, where$1, others$1, text$1, share$1, self$1 = this, $1_0;
if (((py.isIn(link$1.constraint, self$1._sums)) && py.bool(self$1._is_a_whole_clue(link$1)))) {
return self$1._add_clues(py.item(self$1._sums, link$1.constraint));
}
[reason$1, claims$1, loose$1] = py.unpack(self$1._reason(link$1), 3);
[cells$1, [least$1, most$1]] = py.unpack(py.tupled([py.getattr(link$1, "cells"), $_range_of_372(link$1)]), 2);
[left$1, room$1] = py.unpack(self$1._left(link$1, claims$1), 2);
amount$1 = (py.bool(link$1.is_mine) ? ("at least " + py.format(least$1)) : ("at most " + py.format(most$1)));
is_exact$1 = py.all((function* () { for (const claim$2 of claims$1) yield (py.eq(claim$2.least, claim$2.most)); })());
if (((py.eq(room$1, cells$1)) && py.bool(is_exact$1))) {
$1_0 = (py.bool(link$1.is_mine) ? least$1 : most$1); least$1 = $1_0; most$1 = $1_0;
amount$1 = ("exactly " + py.format(least$1));
}
letter$1 = self$1._letters.get(cells$1);
where$1 = (py.bool(letter$1) ? ("group " + py.format(letter$1)) : self$1._cells(cells$1));
if ((py.bool(link$1.is_mine) && py.bool(loose$1))) {
others$1 = ("Of its " + py.format(py.len(room$1)) + " " + py.format(py.mul("other ", py.bool(claims$1))) + "cells, " + py.format(self$1._recall(loose$1)));
text$1 = (py.format(reason$1) + " " + py.format(others$1) + " can hold only " + py.format(py.len(loose$1)) + ", which leaves " + py.format(amount$1) + " for " + py.format(where$1) + ".");
} else {
if ((py.bool(claims$1) && !py.bool(link$1.is_mine) && (py.ne(room$1, cells$1)))) {
share$1 = ("Its " + py.format(py.len(room$1)) + " other cells share " + py.format(py.mul("at most ", !py.bool(is_exact$1))) + py.format(left$1));
text$1 = (py.format(reason$1) + " " + py.format(share$1) + ", so " + py.format(where$1) + " can hold " + py.format(amount$1) + ".");
} else {
if (py.bool(claims$1)) {
text$1 = (py.format(reason$1) + " That leaves " + py.format(py.item(py.invoke(amount$1, "rpartition", " "), 0)) + " " + py.format(left$1) + " for " + py.format(where$1) + ".");
} else {
if ((py.eq(room$1, cells$1))) {
text$1 = (py.format(py.item(reason$1, py.slice(null, (-1), null))) + ", and the cells that it has left are " + py.format(where$1) + ".");
} else {
if (py.bool(letter$1)) {
text$1 = (py.format(py.item(reason$1, py.slice(null, (-1), null))) + ", so " + py.format(where$1) + ", which is among its cells, holds " + py.format(amount$1) + ".");
} else {
text$1 = (py.format(py.item(reason$1, py.slice(null, (-1), null))) + ", so its cells " + py.format(where$1) + " hold " + py.format(amount$1) + ".");
}
}
}
}
}
return self$1._group(text$1, [link$1.constraint], cells$1, py.tupled([least$1, most$1]), claims$1);
},
_cells: py.takes("cells", function (cells$1) {
let self$1 = this;
return $listed_160(py.gathered((made) => { for (const cell$2 of py.sorted(cells$1)) made.push(self$1._cell(cell$2)); }), "cell");
} /* end */),
_decide: py.takes("text names cells is_mine claims", function (text$1, names$1, cells$1, is_mine$1, claims$1 = py.tupled([])) {
let mines$1, self$1 = this;
mines$1 = py.mul(py.len(cells$1), is_mine$1);
self$1._decided = py.inPlace(py.or, self$1._decided, py.dict.fromkeys(cells$1, self$1._say(text$1, names$1, cells$1, py.tupled([mines$1, mines$1]), claims$1)));
} /* end */),
_left: py.takes("link claims", function (link$1, claims$1) {
let cells$1, needs$1, taken$1, left$1, self$1 = this;
[cells$1, needs$1] = py.unpack(py.item(self$1._constraints, link$1.constraint), 2);
taken$1 = py.sum(py.gathered((made) => { for (const claim$2 of claims$1) made.push((py.bool(link$1.is_mine) ? claim$2.most : claim$2.least)); }));
left$1 = (py.bool(taken$1) ? (py.format(needs$1) + " - " + py.format(taken$1) + " = " + py.format(py.sub(needs$1, taken$1))) : py.str(needs$1));
return py.tupled([left$1, cells$1.difference(...py.gathered((made) => { for (const claim$2 of claims$1) made.push(py.getattr(claim$2, "cells")); }))]);
} /* end */),
_name: function (name$1) {
let self$1 = this;
if ((py.eq(name$1, -1))) {
return "the board";
}
return ("the " + py.format(py.item(self$1._setting.numbers, name$1)) + " at " + py.format(self$1._cell(name$1)));
},
_reason: function (link$1) {
let name$1, is_mine$1, own$1, groups$1, settled$1, claims$1, facts$1, kind$1, cells$1, loose$1, where$1, recalled$1, self$1 = this;
[name$1, is_mine$1] = py.unpack(py.tupled([link$1.constraint, link$1.is_mine]), 2);
own$1 = py.getattr(py.item(self$1._constraints, name$1), "cells");
groups$1 = self$1._premises(link$1);
if ((py.isIn(name$1, self$1._sums))) {
self$1._add_clues(py.item(self$1._sums, name$1));
}
settled$1 = py.and(own$1, self$1._decided.keys()).difference(...py.gathered((made) => { for (const group$2 of groups$1) made.push(py.getattr(group$2, "cells")); }));
if (!py.bool(link$1.decides)) {
settled$1 = py.inPlace(py.sub, settled$1, py.getattr(link$1, "cells"));
}
[claims$1, facts$1] = py.unpack(py.tupled([py.list(groups$1), []]), 2);
for (kind$1 of py.tupled([true, false])) {
cells$1 = py.sorted(py.gathered((made) => { for (const cell$2 of settled$1) if ((py.eq(py.bool(py.item(self$1._decided, cell$2).least), kind$1))) made.push(cell$2); }));
if ((py.bool(cells$1) && (py.bool(kind$1) || py.bool(is_mine$1)))) {
py.invoke(facts$1, "append", (py.format(self$1._recall(cells$1)) + " " + py.format($_are_384(py.len(cells$1), kind$1))));
claims$1 = py.inPlace(py.add, claims$1, py.gathered((made) => { for (const cell$2 of cells$1) made.push($_Claim_385(py.frozenset([cell$2]), kind$1, kind$1, py.item(self$1._decided, cell$2).place)); }));
}
}
facts$1 = py.inPlace(py.add, facts$1, (py.bool(groups$1) ? [self$1._holding(groups$1, is_mine$1)] : []));
loose$1 = own$1.difference(py.getattr(link$1, "cells"), ...py.gathered((made) => { for (const claim$2 of claims$1) made.push(py.getattr(claim$2, "cells")); }));
where$1 = ((py.eq(name$1, -1)) ? "On the board, " : "Next to it, ");
where$1 = ((py.isIn(name$1, self$1._sums)) ? ("Inside group " + py.format(py.item(self$1._letters, own$1)) + ", ") : where$1);
recalled$1 = py.add(where$1, $listed_160(facts$1, "fact"));
return py.tupled([py.add((py.format(self$1._needs(name$1)) + "."), py.mul((" " + py.format(recalled$1) + "."), py.bool(facts$1))), claims$1, loose$1]);
},
_refutation: function (link$1) {
let supposition$1, contradiction$1, cell$1, is_mine$1, before$1, opening$1, text$1, reason$1, claims$1, _$1, left$1, room$1, fault$1, verdict$1, which$1, self$1 = this;
[supposition$1, contradiction$1] = py.unpack(link$1.premises, 2);
[[cell$1], is_mine$1] = py.unpack(py.tupled([py.getattr(supposition$1, "cells"), supposition$1.is_mine]), 2);
before$1 = py.tupled([py.invoke(self$1._decided, "copy", ), py.invoke(self$1._groups, "copy", )]);
opening$1 = (py.bool(self$1._supposing) ? "Suppose also" : "Suppose");
text$1 = (py.format(opening$1) + " that " + py.format(self$1._cell(cell$1)) + " " + py.format($_are_384(1, is_mine$1)) + ".");
py.invoke(self$1._supposing, "append", py.tupled([cell$1, is_mine$1]));
self$1._decide(text$1, py.tupled([]), py.getattr(supposition$1, "cells"), is_mine$1);
[reason$1, claims$1, _$1] = py.unpack(self$1._reason(contradiction$1), 3);
py.invoke(self$1._supposing, "pop", );
[self$1._decided, self$1._groups] = py.unpack(before$1, 2);
[left$1, room$1] = py.unpack(self$1._left(contradiction$1, claims$1), 2);
if (!py.bool(contradiction$1.is_mine)) {
fault$1 = "That is too many.";
} else {
if (py.bool(room$1)) {
fault$1 = ("That leaves " + py.format(left$1) + " for its " + py.format($_other_cells_374(py.len(room$1))) + ", which is too many.");
} else {
fault$1 = "It has no other cell, so it gets too few.";
}
}
verdict$1 = self$1._verdict(py.getattr(link$1, "cells"), link$1.is_mine);
which$1 = (py.bool(self$1._supposing) ? "that last" : "the");
text$1 = ("But " + py.format(reason$1) + " " + py.format(fault$1) + " So " + py.format(which$1) + " supposition is wrong: " + py.format(verdict$1) + ".");
self$1._decide(text$1, [contradiction$1.constraint], py.getattr(link$1, "cells"), link$1.is_mine, claims$1);
},
_say: py.takes("text names cells mines claims letter", function (text$1, names$1, cells$1, mines$1 = null, claims$1 = py.tupled([]), letter$1 = null) {
let cell$1, least$1, most$1, sums$1, part$1, self$1 = this, $1_0;
[cell$1, names$1] = py.unpack(py.tupled([py.getattr(self$1._setting.shape, "cell"), py.sorted(names$1)]), 2);
[least$1, most$1] = py.unpack((py.bool($1_0 = mines$1) ? $1_0 : py.tupled([0, py.len(cells$1)])), 2);
sums$1 = py.gathered((made) => { for (const name$2 of names$1) if ((py.isIn(name$2, self$1._sums))) made.push(py.item(self$1._groups, py.getattr(py.item(self$1._constraints, name$2), "cells"))); });
part$1 = $Part_388($_capital_387($_shortened_386(text$1)), py.tuple(py.gathered((made) => { for (const name$2 of names$1) if ((py.ge(name$2, 0))) made.push(cell$1(name$2)); })), (py.isIn(-1, names$1)), py.frozenset(py.map(cell$1, cells$1)), least$1, most$1, letter$1, py.tuple(py.sorted(py.set(py.gathered((made) => { for (const claim$2 of py.tupled([...claims$1, ...sums$1])) made.push(claim$2.place); })))), py.tuple(py.gathered((made) => { for (const [number$2, is_mine$2] of self$1._supposing) made.push(py.tupled([cell$1(number$2), is_mine$2])); })));
py.invoke(self$1._parts, "append", part$1);
return $_Claim_385(cells$1, least$1, most$1, py.sub(py.len(self$1._parts), 1));
} /* end */),
_verdict: py.takes("cells is_mine", function (cells$1, is_mine$1) {
let self$1 = this;
if (py.bool(self$1._supposing)) {
return (py.format(self$1._cells(cells$1)) + " would be " + py.format(py.item(py.invoke($_are_384(py.len(cells$1), is_mine$1), "partition", " "), 2)));
}
return (py.format(self$1._cells(cells$1)) + " " + py.format($_are_384(py.len(cells$1), is_mine$1)));
} /* end */),
_add_clues: function (names$1) {
let cells$1, told$1, needs$1, text$1, self$1 = this;
cells$1 = $cells_of_249(py.gathered((made) => { for (const name$2 of names$1) made.push(py.item(self$1._constraints, name$2)); }));
if ((py.bool((told$1 = self$1._groups.get(cells$1))) && (py.eq(told$1.least, told$1.most)))) {
return told$1;
}
if ((py.gt(py.len(names$1), 5))) {
return py.item(py.call(py.getattr(self$1, "_gathered"), [self$1._in_a_few_sums(names$1), 1], {at_most: true}), 0);
}
needs$1 = py.gathered((made) => { for (const name$2 of names$1) made.push(py.item(self$1._constraints, name$2).mines); });
text$1 = (py.format(self$1._names(names$1)) + " share no undecided cell. They still need " + py.format($_sum_399(needs$1)) + " mines in their " + py.format(py.len(cells$1)) + " cells.");
return self$1._group(text$1, names$1, cells$1, py.tupled([py.sum(needs$1), py.sum(needs$1)]));
},
_cell: function (cell$1) {
let row$1, column$1, self$1 = this;
[row$1, column$1] = py.unpack(py.divmod(cell$1, self$1._setting.shape.width), 2);
return ("(" + py.format(row$1) + "," + py.format(column$1) + ")");
},
_group: py.takes("text names cells mines claims", function (text$1, names$1, cells$1, mines$1, claims$1 = py.tupled([])) {
let lap$1, place$1, self$1 = this;
if ((py.notIn(cells$1, self$1._letters))) {
[lap$1, place$1] = py.unpack(py.divmod(py.len(self$1._letters), py.len("ABCDEGHJKLNPQRTUVWYZ")), 2);
py.setItem((py.format(py.item("ABCDEGHJKLNPQRTUVWYZ", place$1)) + py.format((py.bool(lap$1) ? py.add(lap$1, 1) : ""))), self$1._letters, cells$1);
text$1 = py.inPlace(py.add, text$1, (" Call these cells group " + py.format(py.item(self$1._letters, cells$1)) + "."));
}
py.setItem(self$1._say(text$1, names$1, cells$1, mines$1, claims$1, py.item(self$1._letters, cells$1)), self$1._groups, cells$1);
return py.item(self$1._groups, cells$1);
} /* end */),
_holding: py.takes("groups at_most", function (groups$1, at_most$1) {
let mines$1, is_exact$1, amount$1, letters$1, self$1 = this;
mines$1 = $_sum_399(py.gathered((made) => { for (const group$2 of groups$1) made.push((py.bool(at_most$1) ? group$2.most : group$2.least)); }));
is_exact$1 = py.all((function* () { for (const group$2 of groups$1) yield (py.eq(group$2.least, group$2.most)); })());
amount$1 = (py.format((py.bool(is_exact$1) ? "exactly" : (py.bool(at_most$1) ? "at most" : "at least"))) + " " + py.format(mines$1));
letters$1 = $listed_160(py.gathered((made) => { for (const group$2 of groups$1) made.push(py.item(self$1._letters, py.getattr(group$2, "cells"))); }), "group");
if ((py.eq(py.len(groups$1), 1))) {
return ("group " + py.format(letters$1) + " holds " + py.format(amount$1));
}
return ("the separate groups " + py.format(letters$1) + " hold " + py.format(amount$1));
} /* end */),
_is_a_whole_clue: function (link$1) {
let constraint$1, self$1 = this, $1_0;
constraint$1 = self$1._constraints.get(link$1.constraint);
return (py.bool($1_0 = ((constraint$1 != null))) ? (py.bool($1_0 = !py.bool(link$1.decides)) ? (py.eq(py.getattr(link$1, "cells"), py.getattr(constraint$1, "cells"))) : $1_0) : $1_0);
},
_needs: function (name$1) {
let cells$1, needs$1, more$1, self$1 = this;
[cells$1, needs$1] = py.unpack(py.item(self$1._constraints, name$1), 2);
if ((py.isIn(name$1, self$1._sums))) {
return ("group " + py.format(py.item(self$1._letters, cells$1)) + " holds " + py.format($counted_82(needs$1, "mine")));
}
more$1 = py.mul("more ", (py.ne(needs$1, py.item(self$1._setting.numbers, name$1))));
return (py.format(self$1._name(name$1)) + " needs " + py.format($counted_82(needs$1, (py.format(more$1) + "mine"))));
},
_premises: function (link$1) {
let whole$1, others$1, told$1, names$1, groups$1, self$1 = this;
whole$1 = py.gathered((made) => { for (const each$2 of link$1.premises) if (py.bool(self$1._is_a_whole_clue(each$2))) made.push(each$2); });
whole$1 = (((py.eq(link$1.constraint, -1)) && (py.gt(py.len(whole$1), 1))) ? whole$1 : []);
others$1 = py.gathered((made) => { for (const each$2 of link$1.premises) if (!(py.bool(whole$1) && py.bool(self$1._is_a_whole_clue(each$2)))) made.push(each$2); });
told$1 = py.list(py.map(py.getattr(self$1, "_tell"), others$1));
names$1 = py.gathered((made) => { for (const each$2 of whole$1) for (const name$2 of self$1._sums.get(each$2.constraint, [each$2.constraint])) made.push(name$2); });
groups$1 = py.add(py.list(py.filter(null, told$1)), self$1._in_a_few_sums(names$1));
return self$1._gathered(groups$1, ((py.bool(self$1._decided) && (py.lt(link$1.constraint, 0))) ? 2 : 4), link$1.is_mine);
},
_recall: py.takes("cells", function (cells$1) {
let self$1 = this;
return ((py.le(py.len(cells$1), 5)) ? self$1._cells(cells$1) : (py.format(py.len(cells$1)) + " cells"));
} /* end */),
_gathered: py.takes("groups most at_most", function (groups$1, most$1, at_most$1) {
let some$1, cells$1, mines$1, self$1 = this;
while ((py.gt(py.len(groups$1), most$1))) {
[some$1, groups$1] = py.unpack(py.tupled([py.item(groups$1, py.slice(null, 5, null)), py.item(groups$1, py.slice(5, null, null))]), 2);
cells$1 = py.frozenset().union(...py.gathered((made) => { for (const group$2 of some$1) made.push(py.getattr(group$2, "cells")); }));
mines$1 = py.tupled([py.sum(py.gathered((made) => { for (const group$2 of some$1) made.push(group$2.least); })), py.sum(py.gathered((made) => { for (const group$2 of some$1) made.push(group$2.most); }))]);
py.invoke(groups$1, "append", self$1._group((py.format(self$1._holding(some$1, at_most$1)) + "."), py.tupled([]), cells$1, mines$1, some$1));
}
return groups$1;
} /* end */),
_in_a_few_sums: function (names$1) {
let count$1, cuts$1, self$1 = this;
count$1 = py.neg(py.floordiv(py.neg(py.len(names$1)), 5));
cuts$1 = py.gathered((made) => { for (const at$2 of py.range(count$1)) made.push(py.floordiv(py.mul(py.len(names$1), at$2), count$1)); });
return py.gathered((made) => { for (const [start$2, stop$2] of py.pairwise([...cuts$1, py.len(names$1)])) made.push(self$1._add_clues(py.item(names$1, py.slice(start$2, stop$2, null)))); });
},
});
py.addMembers($FastExplorer_182, {
__init__: function (engine$1, layout$1, works$1, deadline$1) {
let player$1, self$1 = this;
[self$1._engine, self$1._deadline] = py.unpack(py.tupled([engine$1, deadline$1]), 2);
player$1 = engine$1.table_player;
py.setItem(layout$1, py.getattr(player$1, "layout"), py.slice(null, py.len(layout$1), null));
self$1._table = player$1.table;
[self$1._base, self$1._end] = py.unpack(np.zeros(py.tupled([2, 4]), np.int64), 2);
self$1._explorer = $_itself_184($Explorer_271(player$1, works$1, self$1._base, self$1._end));
$cover_272(player$1);
py.setItem(self$1._undecided_count, self$1._base, 3);
},
play: py.takes("start", function (start$1) {
let result$1, outcome$1, self$1 = this;
result$1 = $explore_273(self$1._explorer, start$1);
try {
while ((py.eq(result$1, 3))) {
self$1._deadline.check();
result$1 = $explore_273(self$1._explorer, -1);
}
if ((py.eq(result$1, 2))) {
result$1 = $play_on_190(self$1._engine.table_player, py.item(self$1._table.decided, py.slice(null, 0, null)), true);
outcome$1 = self$1._engine.finish(result$1, self$1._deadline);
py.setItem(py.len(self$1._table.kind), self$1._end, 2);
py.setItem(self$1._undecided_count, self$1._end, 3);
} else {
outcome$1 = py.item($OUTCOMES_274, result$1);
}
} catch (caught) {
if (py.isinstance(caught, $GaveUpError_75)) {
outcome$1 = "gave-up";
} else throw caught;
}
return py.tupled([outcome$1, py.item(self$1._table.decided, py.slice(self$1._undecided_count, py.item(self$1._base, 3), null))]);
} /* end */),
_undecided_count: py.property(function () {
let self$1 = this;
return py.int(py.add(py.item(self$1._table.counters, 3), py.item(self$1._table.counters, 4)));
}),
head_start: py.contextmanager(function* () {
let covered$1, self$1 = this;
covered$1 = py.invoke(self$1._base, "copy", );
py.setItem(self$1._end, self$1._base, py.slice(null, null, null));
(yield null);
py.setItem(covered$1, self$1._base, py.slice(null, null, null));
}),
});
py.addMembers($CellError_194, {
at: py.classmethod(function (cell$1, message$1) {
let error$1, cls$1 = this;
error$1 = cls$1(message$1);
error$1.cell = cell$1;
return error$1;
}),
});
py.addMembers($Deduction_198, {
tells_total: py.property(function () {
let self$1 = this;
return ((py.getattr(self$1, "position").mines != null));
}),
wrong_flags: py.property(function () {
let self$1 = this;
return py.and(py.getattr(self$1, "position").flags, self$1.safe_cells);
}),
});
py.addMembers($PackedBoards_221, {
__getitem__: function (at$1) {
let indices$1, ratings$1, arrays$1, givens$1, origin$1, start$1, given$1, is_given$1, self$1 = this, $1_0;
if ((py.isinstance(at$1, py.slice) || (py.isinstance(at$1, np.ndarray) && py.bool(at$1.ndim)))) {
indices$1 = (py.isinstance(at$1, py.slice) ? py.item(self$1.indices, at$1) : py.item(self$1.index_array, at$1));
ratings$1 = py.dict(py.gathered((made) => { for (const [key$2, column$2] of self$1.ratings.items()) made.push([key$2, py.item(column$2, at$1)]); }));
arrays$1 = py.tupled([py.item(self$1.words, at$1), py.item(self$1.starts, at$1), indices$1]);
givens$1 = (((self$1.givens == null)) ? null : py.item(self$1.givens, at$1));
return $PackedBoards_221(self$1.shape, ...arrays$1, py.getattr(self$1, "origin"), ratings$1, givens$1, self$1.rules);
}
origin$1 = (py.bool($1_0 = py.getattr(self$1, "origin")) ? py.call(py.replace, [py.getattr(self$1, "origin")], {index: py.int(py.item(self$1.indices, at$1))}) : $1_0);
start$1 = ((py.ne(py.item(self$1.starts, at$1), -1)) ? self$1.shape.cell(py.int(py.item(self$1.starts, at$1))) : null);
given$1 = null;
if (((self$1.givens != null))) {
is_given$1 = $unpack_154(self$1.shape, py.item(py.item(self$1.givens, at$1), null));
given$1 = py.tuple(self$1.shape.cells(np.flatnonzero(is_given$1)));
}
return $Board_17(self$1.shape, py.item(self$1.words, at$1).tobytes(), start$1, origin$1, given$1, ...self$1.rules);
},
__iter__: function () {
let self$1 = this;
return py.map(py.getattr(self$1, "__getitem__"), py.range(py.len(self$1)));
},
__len__: function () {
let self$1 = this;
return py.len(self$1.words);
},
mines: py.property(function () {
let counts$1, self$1 = this;
counts$1 = py.call(py.getattr(np.bitwise_count(self$1.words), "sum"), [], {axis: 1, dtype: np.int64});
return counts$1;
}),
of: py.classmethod(py.takes("shape words starts", function (shape$1, words$1, starts$1) {
let cls$1 = this;
return cls$1(shape$1, words$1, starts$1, py.range(py.len(words$1)), null);
} /* end */)),
with_start: function (...others$1) {
let first$1 = this;
throw py.raised(py.RuntimeError("noguess has a bug: it called what its JavaScript leaves out."));
},
generated: py.classmethod(py.takes("shape words beginnings indices origin", function (shape$1, words$1, beginnings$1, indices$1, origin$1) {
let starts$1, cls$1 = this;
if (!py.bool(origin$1.filters.puzzle)) {
return cls$1(shape$1, words$1, beginnings$1, indices$1, origin$1);
}
starts$1 = np.full(py.len(words$1), -1, np.int32);
return cls$1(shape$1, words$1, starts$1, indices$1, origin$1, py.dict([]), beginnings$1, origin$1.filters.rules);
} /* end */)),
index_array: py.property(function () {
let indices$1, self$1 = this;
indices$1 = self$1.indices;
if (py.isinstance(indices$1, py.range)) {
return py.call(np.arange, [py.getattr(indices$1, "start"), py.getattr(indices$1, "stop"), py.getattr(indices$1, "step")], {dtype: np.int64});
}
return indices$1;
}),
});
py.addMembers($Generation_230, {
batch: function (indices$1, layouts$1, beginnings$1) {
let request$1, origin$1, self$1 = this;
request$1 = self$1.request;
origin$1 = request$1.origin(self$1.seed);
return $PackedBoards_221.generated(request$1.shape, layouts$1, beginnings$1, indices$1, origin$1);
},
cells: py.property(function () {
let self$1 = this;
return self$1.request.shape.size;
}),
empty_arrays: py.takes("count", function (count$1) {
let layouts$1, is_puzzle$1, self$1 = this;
layouts$1 = np.empty(py.tupled([count$1, $word_count_195(self$1.request.shape)]), np.uint64);
is_puzzle$1 = self$1.request.filters.puzzle;
return py.tupled([layouts$1, (py.bool(is_puzzle$1) ? np.empty_like(layouts$1) : np.empty(count$1, np.int32))]);
} /* end */),
gave_up: py.takes("index", function (index$1) {
let request$1, filters$1, or_slow$1, ways$1, self$1 = this;
request$1 = self$1.request;
filters$1 = (py.bool(request$1.filters) ? (" with " + py.format(request$1.filters)) : "");
or_slow$1 = (py.bool(py.getattr(self$1, "rate")) ? " or too slow to rate" : "");
ways$1 = (py.bool(request$1.filters.needs_rating) ? "wider ranges" : "fewer mines");
ways$1 = py.inPlace(py.add, ways$1, (py.bool(request$1.filters.every_opening) ? ", a smaller board" : ""));
ways$1 = py.inPlace(py.add, ways$1, ((py.eq(request$1.method, "reject")) ? ", the method walk or repair," : ""));
return $GaveUpError_75(("Gave up on board " + py.format(index$1) + " of " + py.format(request$1) + py.format(filters$1) + " after " + py.format(self$1.timeout, ("g")) + " s: such boards may be too rare to find" + py.format(or_slow$1) + ", or may not exist. Try " + py.format(ways$1) + " or a longer timeout."));
} /* end */),
parse: py.classmethod(py.takes("request seed timeout rate", function (request$1, seed$1, timeout$1, rate$1 = false) {
let checked_seed$1, seconds$1, cls$1 = this;
[checked_seed$1, seconds$1] = py.unpack(py.tupled([$choose_seed_8(seed$1), $check_timeout_59(timeout$1)]), 2);
return cls$1($resolve_275(request$1, seconds$1), checked_seed$1, seconds$1, rate$1);
} /* end */)),
});
py.addMembers($Rejector_240, {
__init__: py.takes("request seed tuning", function (request$1, seed$1, tuning$1 = null) {
let self$1 = this;
self$1._acceptor = $acceptor_for_277(request$1, tuning$1);
self$1._sampler = $make_sampler_219(request$1, seed$1);
self$1.candidates = 0;
} /* end */),
fill: py.takes("first_index layouts starts deadline most_candidates", function (first_index$1, layouts$1, starts$1, deadline$1, most_candidates$1 = Infinity) {
let progress$1, player$1, made$1, unsettled$1, self$1 = this, $1_0, $1_1, $1_2;
progress$1 = np.zeros(3, np.int64);
player$1 = self$1._acceptor.player;
deadline$1.restart();
($1_0 = py.suppress($GaveUpError_75)).enter?.();
try {
while (((py.lt(py.item(progress$1, 0), py.len(layouts$1))) && (py.le(py.item(progress$1, 2), most_candidates$1)))) {
made$1 = py.int(py.item(progress$1, 0));
deadline$1.check();
unsettled$1 = $reject_278(player$1, self$1._sampler, first_index$1, layouts$1, starts$1, progress$1);
if ((py.gt(py.item(progress$1, 0), made$1))) {
made$1 = py.int(py.item(progress$1, 0));
deadline$1.restart();
}
if ((py.bool(unsettled$1) && py.bool(self$1._acceptor.accepts(py.item(layouts$1, made$1), py.item(starts$1, made$1), deadline$1)))) {
[$1_1, $1_2] = py.unpack(py.tupled([py.add(made$1, 1), 0]), 2); py.setItem($1_1, progress$1, 0); py.setItem($1_2, progress$1, 1);
deadline$1.restart();
} else {
if (py.bool(unsettled$1)) {
py.setItem(py.inPlace(py.add, py.item(progress$1, 1), 1), progress$1, 1);
}
}
}
} catch (caught) { if (!$1_0.suppresses?.(caught)) throw caught; } finally { $1_0.exit?.(); }
self$1.candidates = py.inPlace(py.add, self$1.candidates, py.int(py.item(progress$1, 2)));
return py.int(py.item(progress$1, 0));
} /* end */),
});
py.addMembers($Pruner_241, {
__init__: py.takes("request seed tuning", function (request$1, seed$1, tuning$1 = null) {
let shape$1, mines$1, filters$1, rating$1, wanted$1, order$1, givens$1, self$1 = this;
[shape$1, mines$1, filters$1] = py.unpack(py.tupled([request$1.shape, request$1.mines, request$1.filters]), 3);
self$1._shape = shape$1;
[self$1._acceptor, self$1._is_wanted] = py.unpack(py.tupled([$acceptor_for_277(request$1, tuning$1), null]), 2);
if (py.bool(filters$1.needs_rating)) {
rating$1 = self$1._acceptor;
[wanted$1, rating$1.ranges] = py.unpack(py.tupled([rating$1.ranges, rating$1.with_any_ease()]), 2);
if ((py.ne(wanted$1, rating$1.ranges))) {
self$1._is_wanted = py.partial(py.getattr(rating$1, "plays_within"), wanted$1);
}
}
self$1._sampler = $make_sampler_219(request$1, seed$1);
py.setItem(py.getattr(self$1._sampler, "cells"), self$1._sampler.room, py.slice(null, py.len(py.getattr(self$1._sampler, "cells")), null));
self$1._density = py.floordiv(py.mul(32, py.sub(mines$1, py.isqrt(mines$1))), shape$1.cell_count);
self$1._is_hole = shape$1.is_hole.view(np.uint8);
[order$1, givens$1] = py.unpack(np.zeros(py.tupled([2, py.sub(shape$1.cell_count, mines$1)]), np.int32), 2);
self$1._state = $Pruning_279(order$1, givens$1, np.zeros(3, np.int64));
self$1.candidates = 0;
} /* end */),
fill: function (first_index$1, layouts$1, givens$1, deadline$1) {
let made$1, layout$1, candidate$1, kept$1, self$1 = this;
for ([made$1, layout$1] of py.enumerate(layouts$1)) {
deadline$1.restart();
try {
candidate$1 = 0;
while (!py.bool(self$1._make(py.add(first_index$1, made$1), candidate$1, layout$1, deadline$1))) {
candidate$1 = py.inPlace(py.add, candidate$1, 1);
}
} catch (caught) {
if (py.isinstance(caught, $GaveUpError_75)) {
return made$1;
} else throw caught;
}
kept$1 = py.item(self$1._state.givens, (py.ne(self$1._state.givens, -1)));
py.setItem(py.item($pack_cells_280(self$1._shape, kept$1), 0), givens$1, made$1);
}
return py.len(layouts$1);
},
_make: py.takes("index candidate layout deadline", function (index$1, candidate$1, layout$1, deadline$1) {
let player$1, state$1, status$1, passes$1, self$1 = this;
self$1.candidates = py.inPlace(py.add, self$1.candidates, 1);
[player$1, state$1] = py.unpack(py.tupled([self$1._acceptor.player, self$1._state]), 2);
$deal_375(self$1._sampler, self$1._density, index$1, candidate$1, py.getattr(player$1, "layout"), self$1._is_hole, state$1);
py.setItem(py.item(py.getattr(player$1, "layout"), py.slice(null, py.len(layout$1), null)), layout$1, py.slice(null, null, null));
status$1 = 3;
while ((py.isIn(status$1, py.tupled([3, 2])))) {
deadline$1.check();
if ((py.eq(status$1, 2))) {
passes$1 = self$1._acceptor.accepts(layout$1, state$1.givens, deadline$1);
status$1 = (py.bool(passes$1) ? 0 : 1);
}
status$1 = $prune_376(player$1, state$1, status$1);
}
if (((py.eq(status$1, 0)) && py.bool(self$1._is_wanted))) {
return self$1._is_wanted(layout$1, state$1.givens, deadline$1);
}
return (py.eq(status$1, 0));
} /* end */),
});
py.addMembers($Repairer_243, {
__init__: py.takes("request seed tuning", function (request$1, seed$1, tuning$1 = null) {
let shape$1, filters$1, words$1, bits$1, uses_total$1, hardest$1, self$1 = this;
[shape$1, filters$1] = py.unpack(py.tupled([request$1.shape, request$1.filters]), 2);
[words$1, bits$1] = py.unpack(py.tupled([$word_count_195(shape$1), $cell_bits_234(shape$1)]), 2);
uses_total$1 = !(py.bool(filters$1.no_total) || py.bool(filters$1.pattern));
self$1._player = $table_player_256(shape$1.neighbours, words$1, bits$1, 200, uses_total$1, shape$1.hole_numbers);
hardest$1 = (py.bool(filters$1.difficulty) ? py.item(filters$1.difficulty, 1) : null);
if (py.bool(filters$1.pattern)) {
hardest$1 = "easy";
}
self$1._top_rung = ((py.eq(hardest$1, "easy")) ? 0 : ((py.eq(hardest$1, "medium")) ? 1 : 2));
[self$1._acceptor, self$1._has_filters] = py.unpack(py.tupled([$acceptor_for_277(request$1, tuning$1), py.bool(filters$1)]), 2);
self$1._sampler = $make_sampler_219(request$1, seed$1);
self$1._passed = py.tupled([$_itself_184(self$1._player), $_itself_184(self$1._sampler)]);
self$1.candidates = 0;
} /* end */),
fill: py.takes("first_index layouts starts deadline", function (first_index$1, layouts$1, starts$1, deadline$1) {
let made$1, layout$1, self$1 = this;
for ([made$1, layout$1] of py.enumerate(layouts$1)) {
deadline$1.restart();
try {
py.setItem(self$1._make(py.add(first_index$1, made$1), layout$1, deadline$1), starts$1, made$1);
} catch (caught) {
if (py.isinstance(caught, $GaveUpError_75)) {
return made$1;
} else throw caught;
}
}
return py.len(layouts$1);
} /* end */),
_make: py.takes("index layout deadline", function (index$1, layout$1, deadline$1) {
let candidate$1, start$1, self$1 = this;
candidate$1 = 0;
while (py.bool(true)) {
start$1 = self$1._repair(index$1, candidate$1, layout$1, deadline$1);
if ((((start$1 != null)) && py.bool(self$1._finish(index$1, candidate$1, layout$1, start$1, deadline$1)))) {
return start$1;
}
candidate$1 = py.inPlace(py.add, candidate$1, 1);
}
} /* end */),
_finish: py.takes("index candidate layout start deadline", function (index$1, candidate$1, layout$1, start$1, deadline$1) {
let self$1 = this, $1_0;
return (py.bool($1_0 = !py.bool(self$1._has_filters)) ? $1_0 : self$1._acceptor.accepts(layout$1, start$1, deadline$1));
} /* end */),
_repair: py.takes("index candidate layout deadline", function (index$1, candidate$1, layout$1, deadline$1) {
let state$1, status$1, player$1, sampler$1, self$1 = this;
self$1.candidates = py.inPlace(py.add, self$1.candidates, 1);
state$1 = np.zeros(7, np.int64);
status$1 = 3;
[player$1, sampler$1] = py.unpack(self$1._passed, 2);
while ((py.eq(status$1, 3))) {
deadline$1.check();
status$1 = $repair_389(player$1, sampler$1, index$1, candidate$1, self$1._top_rung, state$1);
}
py.setItem(py.item(py.getattr(self$1._player, "layout"), py.slice(null, py.len(layout$1), null)), layout$1, py.slice(null, null, null));
return ((py.eq(status$1, 0)) ? py.int(py.item(state$1, 0)) : null);
} /* end */),
});
py.addMembers($Walker_242, {
__init__: py.takes("request seed tuning", function (request$1, seed$1, tuning$1 = null) {
let player$1, self$1 = this;
py.invoke(py.inherited($Walker_242, self$1), "__init__", request$1, seed$1, tuning$1);
self$1._request = request$1;
self$1._proposals = ((py.bool(request$1.mines) && py.bool(request$1.proposals)) ? request$1.proposals : 0);
player$1 = self$1._acceptor.player;
self$1._replayer = (py.isinstance(player$1, $VectorPlayer_281, $TiledPlayer_282) ? $replayer_283(player$1) : null);
self$1._state = $WalkState_284(np.empty(request$1.shape.size, np.int32), np.empty(2, np.int64));
} /* end */),
_finish: py.takes("index candidate layout start deadline", function (index$1, candidate$1, layout$1, start$1, deadline$1) {
let name$1, has_ranges$1, self$1 = this;
name$1 = ("walk " + py.format(py.getattr(self$1._sampler, "key")) + " " + py.format(index$1) + " " + py.format(candidate$1));
if (!py.bool(self$1._acceptor.accepts_openings(layout$1, deadline$1))) {
return false;
}
has_ranges$1 = self$1._request.filters.needs_rating;
if ((py.bool(has_ranges$1) && !py.bool(self$1._bring_into_range(layout$1, start$1, name$1, deadline$1)))) {
return false;
}
self$1.walk(layout$1, start$1, name$1, self$1._proposals, deadline$1);
if (!py.bool(self$1._acceptor.accepts(layout$1, start$1, deadline$1))) {
throw py.raised(py.RuntimeError("noguess has a bug: a walk ended on a board that fails its request."));
}
return true;
} /* end */),
_bring_into_range: py.takes("layout start name deadline", function (layout$1, start$1, name$1, deadline$1) {
let acceptor$1, wanted$1, patience$1, rounds$1, last_round$1, before$1, allowed$1, self$1 = this;
acceptor$1 = self$1._acceptor;
[wanted$1, patience$1] = py.unpack(py.tupled([acceptor$1.ranges, py.min(500, self$1._request.shape.size)]), 2);
[rounds$1, last_round$1, before$1] = py.unpack(py.tupled([0, patience$1, null]), 3);
while ((py.ne((allowed$1 = acceptor$1.widened(layout$1, start$1, deadline$1)), wanted$1))) {
if ((py.ne(allowed$1, before$1))) {
[last_round$1, before$1] = py.unpack(py.tupled([py.add(rounds$1, patience$1), allowed$1]), 2);
}
if ((((allowed$1 == null)) || (py.eq(rounds$1, last_round$1)) || !py.bool(self$1._request.mines))) {
return false;
}
deadline$1.check();
acceptor$1.ranges = allowed$1;
try {
self$1.walk(layout$1, start$1, (py.format(name$1) + " " + py.format(rounds$1)), 48, deadline$1);
} finally {
acceptor$1.ranges = wanted$1;
}
rounds$1 = py.inPlace(py.add, rounds$1, 1);
}
return true;
} /* end */),
walk: py.takes("layout start name proposals deadline", function (layout$1, start$1, name$1, proposals$1, deadline$1) {
let key$1, player$1, words$1, status$1, givens$1, accepted$1, self$1 = this, $1_0;
key$1 = np.uint64(py.invoke(py.int, "from_bytes", py.item(py.sha256(py.invoke(name$1, "encode", )).digest(), py.slice(null, 8, null)), "little"));
[player$1, words$1] = py.unpack(py.tupled([(py.bool($1_0 = self$1._replayer) ? $1_0 : self$1._acceptor.player), py.len(layout$1)]), 2);
py.setItem(layout$1, py.getattr(player$1, "layout"), py.slice(null, words$1, null));
if (py.bool(self$1._replayer)) {
$remember_400(self$1._replayer);
}
[status$1, givens$1] = py.unpack(py.tupled([-1, np.array([start$1], np.int32)]), 2);
while (py.bool(true)) {
status$1 = $walk_401(player$1, self$1._sampler, self$1._state, key$1, givens$1, proposals$1, status$1);
py.setItem(py.item(py.getattr(player$1, "layout"), py.slice(null, words$1, null)), layout$1, py.slice(null, null, null));
if ((py.eq(status$1, 0))) {
return null;
}
deadline$1.check();
if ((py.eq(status$1, 2))) {
accepted$1 = self$1._acceptor.accepts(layout$1, start$1, deadline$1);
status$1 = (py.bool(accepted$1) ? 0 : 1);
if ((py.bool(accepted$1) && py.bool(self$1._replayer))) {
$remember_400(self$1._replayer);
}
}
}
} /* end */),
});
py.addMembers($RangeRepairer_244, {
_finish: py.takes("index candidate layout start deadline", function (index$1, candidate$1, layout$1, start$1, deadline$1) {
let self$1 = this;
if (((py.lt(candidate$1, 16)) && !py.bool(self$1._request.filters.pattern))) {
return self$1._acceptor.accepts(layout$1, start$1, deadline$1);
}
return py.inherited($RangeRepairer_244, self$1)._finish(index$1, candidate$1, layout$1, start$1, deadline$1);
} /* end */),
});
py.addMembers($Constraint_246, {
given: py.takes("mines safe", function (mines$1, safe$1 = py.frozenset()) {
let cells$1, self$1 = this;
cells$1 = py.sub(py.getattr(self$1, "cells"), mines$1);
return $Constraint_246(py.sub(cells$1, safe$1), py.sub(self$1.mines, py.sub(py.len(py.getattr(self$1, "cells")), py.len(cells$1))));
} /* end */),
is_decisive: py.property(function () {
let self$1 = this;
return (py.isIn(self$1.mines, py.tupled([0, py.len(py.getattr(self$1, "cells"))])));
}),
});
py.addMembers($VectorPlayer_281, {
frame: py.property(function () {
let self$1 = this;
return self$1.board.frame;
}),
});
py.addMembers($TiledPlayer_282, {
frame: py.property(function () {
let self$1 = this;
return self$1.alone.frame;
}),
});
py.addMembers($Acceptor_300, {
__init__: py.takes("request tuning", function (request$1, tuning$1 = null) {
let filters$1, self$1 = this;
filters$1 = request$1.filters;
self$1._engine = $FastEngine_145(request$1.shape, tuning$1, !py.bool(filters$1.no_total), filters$1.rules);
[self$1._shape, self$1._every_opening] = py.unpack(py.tupled([request$1.shape, filters$1.every_opening]), 2);
} /* end */),
accepts: function (layout$1, givens$1, deadline$1) {
let outcome$1, self$1 = this, $1_0;
outcome$1 = self$1._engine.play(layout$1, givens$1, deadline$1).outcome;
if (((outcome$1 === "gave-up"))) {
throw py.raised($GaveUpError_75);
}
return (py.bool($1_0 = ((outcome$1 === "no-guess"))) ? self$1.accepts_openings(layout$1, deadline$1) : $1_0);
},
player: py.property(function () {
let player$1, plain$1, from_openings$1, self$1 = this;
player$1 = self$1._player_from_start();
if (!py.bool(self$1._every_opening)) {
return player$1;
}
plain$1 = self$1._engine.player;
from_openings$1 = (py.isinstance(plain$1, $VectorPlayer_281) ? plain$1 : self$1._engine.table_player);
return $EveryOpening_377(py.getattr(player$1, "layout"), player$1, from_openings$1);
}),
_player_from_start: function () {
let self$1 = this;
return self$1._engine.player;
},
accepts_openings: function (layout$1, deadline$1) {
let self$1 = this;
if (!py.bool(self$1._every_opening)) {
return true;
}
return $every_opening_works_390(self$1._engine, self$1._shape, layout$1, deadline$1);
},
});
py.addMembers($RangeAcceptor_299, {
__init__: py.takes("request tuning", function (request$1, tuning$1 = null) {
let filters$1, easiest$1, hardest$1, self$1 = this, $1_0, $1_1, $1_2, $1_3, $1_4;
py.invoke(py.inherited($RangeAcceptor_299, self$1), "__init__", request$1, tuning$1);
filters$1 = request$1.filters;
[easiest$1, hardest$1] = py.unpack((py.bool($1_0 = filters$1.difficulty) ? $1_0 : py.tupled(["easy", "extreme"])), 2);
self$1.ranges = py.call($Ranges_379, [py.min(py.gathered((made) => { for (const [depth$2, word$2] of $DIFFICULTY_AT_378.items()) if ((py.eq(word$2, easiest$1))) made.push(depth$2); })), py.max(py.gathered((made) => { for (const [depth$2, word$2] of $DIFFICULTY_AT_378.items()) if ((py.eq(word$2, hardest$1))) made.push(depth$2); })), ...(py.bool($1_1 = py.getattr(filters$1, "bbbv")) ? $1_1 : py.tupled([1, request$1.shape.size])), (py.bool($1_2 = filters$1.no_total) ? filters$1.rules.tells_total : $1_2), ...(py.bool($1_3 = filters$1.score) ? $1_3 : py.tupled([0, 999999999]))], {patterns: py.sum(py.gathered((made) => { for (const name$2 of (py.bool($1_4 = filters$1.pattern) ? $1_4 : py.tupled([]))) made.push(py.lshift(1, py.invoke($PATTERNS_288, "index", name$2))); })), least_patterns: (py.bool(filters$1.pattern) ? 1 : 0)});
[self$1._filters, self$1._size] = py.unpack(py.tupled([filters$1, request$1.shape.size]), 2);
self$1._rating = $RatingEngine_380(request$1.shape, tuning$1, filters$1.rules);
self$1._make_scoring = py.partial($ScoringEngine_381, request$1.shape, tuning$1, filters$1.rules);
} /* end */),
accepts: function (layout$1, givens$1, deadline$1) {
let ranges$1, self$1 = this, $1_0, $1_1;
ranges$1 = self$1.ranges;
return (py.bool($1_1 = (py.le(ranges$1.least_bbbv, ($1_0 = self$1._bbbv(layout$1))) && py.le($1_0, ranges$1.most_bbbv))) ? (py.bool($1_1 = py.inherited($RangeAcceptor_299, self$1).accepts(layout$1, givens$1, deadline$1)) ? self$1.plays_within(ranges$1, layout$1, givens$1, deadline$1) : $1_1) : $1_1);
},
plays_within: function (ranges$1, layout$1, givens$1, deadline$1) {
let self$1 = this, $1_0, $1_1, $1_2;
return (py.bool($1_2 = (py.le(ranges$1.least_depth, ($1_0 = self$1._depth(layout$1, givens$1, deadline$1))) && py.le($1_0, ranges$1.most_depth))) ? (py.bool($1_2 = (py.ge(self$1._patterns_met(layout$1, givens$1, deadline$1), ranges$1.least_patterns))) ? (py.le(ranges$1.least_score, ($1_1 = self$1._score(layout$1, givens$1, deadline$1))) && py.le($1_1, ranges$1.most_score)) : $1_2) : $1_2);
},
with_any_ease: function () {
let self$1 = this;
return py.call(py.getattr(self$1.ranges, "_replace"), [], {least_depth: 1, least_patterns: 0, least_score: 0, most_score: 999999999});
},
_bbbv: function (layout$1) {
let table$1, self$1 = this;
if (!py.bool(py.getattr(self$1._filters, "bbbv"))) {
return self$1.ranges.least_bbbv;
}
table$1 = $empty_table_391(1);
self$1._rating.measure(py.item(layout$1, null), table$1);
return py.int(py.item(table$1, py.tupled([0, 3])));
},
_depth: function (layout$1, givens$1, deadline$1) {
let table$1, rows$1, self$1 = this;
if (!py.bool(self$1._filters.difficulty)) {
return self$1.ranges.least_depth;
}
[table$1, rows$1] = py.unpack(py.tupled([$empty_table_391(1), np.array([givens$1], np.int32)]), 2);
py.call(py.getattr(self$1._rating, "climb"), [np.array([layout$1]), rows$1, table$1, deadline$1], {restarts: false});
if ((py.eq(py.item(table$1, py.tupled([0, 8])), 2))) {
throw py.raised($GaveUpError_75);
}
return py.int(py.item(table$1, py.tupled([0, 0])));
},
_patterns_met: function (layout$1, givens$1, deadline$1) {
let effort$1, self$1 = this;
if (!py.bool(self$1._filters.pattern)) {
return 0;
}
effort$1 = self$1._scoring.play(layout$1, givens$1, deadline$1, self$1.ranges.patterns);
return (((effort$1 == null)) ? -1 : py.int(py.item(effort$1, py.slice(null, 4, null)).sum()));
},
_player_from_start: function () {
let filters$1, player$1, self$1 = this;
filters$1 = self$1._filters;
player$1 = ((py.bool(filters$1.difficulty) || py.bool(py.getattr(filters$1, "bbbv"))) ? self$1._range_filter() : self$1._engine.player);
return (py.bool(filters$1.needs_scoring) ? self$1._effort_filter(player$1) : player$1);
},
_score: function (layout$1, givens$1, deadline$1) {
let effort$1, self$1 = this;
effort$1 = (py.bool(self$1._filters.score) ? self$1._scoring.play(layout$1, givens$1, deadline$1) : null);
return (((effort$1 == null)) ? 0 : py.int(py.item(effort$1, 4)));
},
_effort_filter: function (player$1) {
let self$1 = this;
return py.call($EffortFilter_402, [py.getattr(player$1, "layout"), player$1, self$1._scoring.scorer, $word_count_195(self$1._shape), self$1.ranges], {is_scored: py.bool(self$1._filters.score)});
},
_range_filter: function () {
let rater$1, layout$1, steps$1, self$1 = this;
[rater$1, layout$1] = py.unpack(py.tupled([self$1._rater, py.getattr(self$1._rater.player, "layout")]), 2);
steps$1 = (py.isinstance(rater$1, $VectorRater_403) ? py.add(py.floordiv(py.pow(py.len(layout$1), 2), 8), 8) : self$1._size);
return $RangeFilter_404(layout$1, rater$1, self$1.ranges, self$1._rating.facts, steps$1);
},
_scoring: py.cached_property(function () {
let self$1 = this;
return self$1._make_scoring();
}),
_rater: py.cached_property(function () {
let self$1 = this;
return $rater_for_407(self$1._engine.player, self$1._filters.rules.tells_total);
}),
widened: py.takes("layout start deadline", function (layout$1, start$1, deadline$1) {
let ranges$1, depth$1, patterns$1, easier$1, bbbv$1, score$1, self$1 = this;
[ranges$1, depth$1] = py.unpack(py.tupled([self$1.ranges, self$1._depth(layout$1, start$1, deadline$1)]), 2);
patterns$1 = self$1._patterns_met(layout$1, start$1, deadline$1);
if (((py.gt(depth$1, ranges$1.most_depth)) || (py.eq(patterns$1, -1)))) {
return null;
}
if (((py.lt(depth$1, ranges$1.least_depth)) || (py.lt(patterns$1, ranges$1.least_patterns)))) {
easier$1 = self$1.with_any_ease();
return py.call(py.getattr(easier$1, "_replace"), [], {least_depth: depth$1, least_bbbv: 1, most_bbbv: self$1._size});
}
[bbbv$1, score$1] = py.unpack(py.tupled([self$1._bbbv(layout$1), self$1._score(layout$1, start$1, deadline$1)]), 2);
return py.call(py.getattr(ranges$1, "_replace"), [], {least_bbbv: py.min(ranges$1.least_bbbv, bbbv$1), most_bbbv: py.max(ranges$1.most_bbbv, bbbv$1), least_score: py.min(ranges$1.least_score, score$1), most_score: py.max(ranges$1.most_score, score$1)});
} /* end */),
});
py.addMembers($Cells_304, {
__bool__: function () {
let self$1 = this;
return (py.ne(self$1.bits, 0));
},
});
py.addMembers($TiledReplayer_305, {
frame: py.property(function () {
let self$1 = this;
return self$1.player.frame;
}),
});
py.addMembers($Replayer_307, {
frame: py.property(function () {
let self$1 = this;
return self$1.player.frame;
}),
});
py.addMembers($Budget_312, {
__init__: py.takes("links", function (links$1) {
let self$1 = this;
self$1._left = links$1;
} /* end */),
spend: py.takes("links", function (links$1 = 1) {
let self$1 = this;
self$1._left = py.inPlace(py.sub, py.getattr(self$1, "_left"), links$1);
if ((py.lt(py.getattr(self$1, "_left"), 0))) {
throw py.raised($BudgetSpentError_314);
}
} /* end */),
});
py.addMembers($_Search_313, {
chain: py.takes("decided most_depth goal", function (decided$1, most_depth$1, goal$1 = null) {
let bounds$1, names$1, aims$1, places$1, cells$1, kinds$1, depth$1, links$1, found$1, self$1 = this;
bounds$1 = $Bounds_382(self$1.constraints, decided$1, self$1.budget);
names$1 = py.list(py.getattr(bounds$1, "open"));
aims$1 = [];
if (((goal$1 == null))) {
aims$1 = py.inPlace(py.add, aims$1, py.gathered((made) => { for (const name$2 of names$1) for (const is_mine$2 of $_KINDS_340) made.push(py.tupled([name$2, py.frozenset(), is_mine$2])); }));
}
for ([places$1, cells$1] of $regions_322(py.list(py.getattr(bounds$1, "open").values())).items()) {
kinds$1 = (((goal$1 == null)) ? $_KINDS_340 : py.set(py.gathered((made) => { for (const c$2 of cells$1) if ((py.isIn(c$2, goal$1))) made.push(py.item(goal$1, c$2)); })));
aims$1 = py.inPlace(py.add, aims$1, py.gathered((made) => { for (const at$2 of places$1) for (const kind$2 of kinds$1) made.push(py.tupled([py.item(names$1, at$2), py.frozenset(cells$1), kind$2])); }));
}
for (depth$1 of py.range(1, py.add(most_depth$1, 1))) {
links$1 = py.gathered((made) => { for (const aim$2 of aims$1) made.push(bounds$1.link(...aim$2, depth$1)); });
if (py.bool((found$1 = py.gathered((made) => { for (const link$2 of links$1) if (((py.gt(py.getattr(link$2, "count"), 0)) && (py.bool(link$2.decides) || !py.bool(py.getattr(link$2, "cells"))))) made.push(link$2); })))) {
return bounds$1.completed(py.call(py.min, [found$1], {key: (function (link$2) {
return py.tupled([link$2.decides, link$2.length, !py.bool(link$2.is_mine)]);
})}));
}
}
return null;
} /* end */),
refutation: py.takes("decided effort goal", function (decided$1, effort$1, goal$1 = null) {
let found$1, alike$1, cells$1, cell$1, is_mine$1, self$1 = this, $1_0;
found$1 = [];
($1_0 = py.suppress($BudgetSpentError_314)).enter?.();
try {
for (alike$1 of $regions_322(py.list(self$1.constraints.values())).values()) {
cells$1 = py.gathered((made) => { for (const c$2 of alike$1) if (((py.notIn(c$2, decided$1)) && (((goal$1 == null)) || (py.isIn(c$2, goal$1))))) made.push(c$2); });
for (cell$1 of py.item(cells$1, py.slice(null, 1, null))) {
for (is_mine$1 of (((goal$1 == null)) ? $_KINDS_340 : py.tupled([py.item(goal$1, cell$1)]))) {
py.invoke(found$1, "append", self$1._refute(cell$1, is_mine$1, decided$1, effort$1));
}
}
}
} catch (caught) { if (!$1_0.suppresses?.(caught)) throw caught; } finally { $1_0.exit?.(); }
return py.call(py.min, [py.filter(null, found$1)], {key: (function (each$2) {
return py.len($links_of_270([each$2]));
}), default: null});
} /* end */),
_refute: py.takes("cell is_mine decided effort", function (cell$1, is_mine$1, decided$1, effort$1) {
let supposition$1, case$1, link$1, self$1 = this, $1_0;
supposition$1 = $Supposition_392(py.frozenset([cell$1]), !py.bool(is_mine$1), 1, -2);
case$1 = py.dict(decided$1);
link$1 = supposition$1;
while ((py.bool(link$1) && py.bool(link$1.decides))) {
case$1 = py.inPlace(py.or, case$1, py.dict.fromkeys(py.getattr(link$1, "cells"), link$1));
link$1 = self$1.chain(case$1, effort$1.depth);
if ((!py.bool(link$1) && py.bool(effort$1.splits))) {
link$1 = self$1.refutation(case$1, py.call(py.getattr(effort$1, "_replace"), [], {splits: py.sub(effort$1.splits, 1)}));
}
}
return (py.bool($1_0 = link$1) ? $Refutation_373(py.getattr(supposition$1, "cells"), is_mine$1, 1, -2, py.tupled([supposition$1, link$1])) : $1_0);
} /* end */),
});
py.addMembers($Link_324, {
decides: py.property(function () {
let self$1 = this;
return (py.eq(py.getattr(self$1, "count"), py.len(py.getattr(self$1, "cells"))));
}),
});
py.addMembers($Frame_334, {
__str__: function () {
let self$1 = this;
return (py.format(self$1.lattice) + py.format(self$1.rows) + "x" + py.format(py.getattr(self$1, "columns")));
},
words: py.property(function () {
let self$1 = this;
return py.floordiv(py.mul(self$1.rows, py.getattr(self$1, "columns")), 64);
}),
});
py.addMembers($ChangeSearch_363, {
__init__: function (cells_of$1, clues_over$1, layout$1, deadline$1) {
let self$1 = this;
self$1._cells_of = cells_of$1;
self$1._clues_over = clues_over$1;
self$1._layout = layout$1;
self$1._deadline = deadline$1;
self$1.flipped = py.set();
},
sets_proving: py.takes("cell size given", function (cell$1, size$1, given$1 = py.tupled([])) {
let found$1, extend$1, self$1 = this;
self$1._deadline.check();
self$1.flipped = py.set();
found$1 = [];
extend$1 = function (chosen$2, passed_over$2) {
let groups$2, change$2, broken$2, place$2, clue$2;
groups$2 = py.gathered((made) => { for (const name$3 of chosen$2) made.push(self$1._cells_of(name$3)); });
change$2 = $find_change_338(cell$1, groups$2, self$1._layout, self$1._deadline);
if (((change$2 == null))) {
py.invoke(found$1, "append", py.tuple(py.sorted(chosen$2)));
return true;
}
self$1.flipped.update(change$2);
if ((py.eq(py.len(chosen$2), size$1))) {
return true;
}
broken$2 = self$1._broken_by(change$2);
for ([place$2, clue$2] of py.enumerate(broken$2)) {
if (((py.notIn(clue$2, passed_over$2)) && !py.bool(extend$1(py.tupled([clue$2, ...chosen$2]), passed_over$2.union(py.item(broken$2, py.slice(null, place$2, null))))))) {
return false;
}
}
return py.bool(broken$2);
};
extend$1(given$1, py.frozenset());
return found$1;
} /* end */),
_broken_by: py.takes("change", function (change$1) {
let excess$1, cell$1, gain$1, clue$1, self$1 = this;
excess$1 = py.dict([]);
for (cell$1 of change$1) {
gain$1 = ((py.isIn(cell$1, self$1._layout)) ? (-1) : 1);
for (clue$1 of self$1._clues_over.get(cell$1, py.tupled([]))) {
py.setItem(py.add(excess$1.get(clue$1, 0), gain$1), excess$1, clue$1);
}
}
return py.gathered((made) => { for (const [clue$2, mines$2] of excess$1.items()) if (py.bool(mines$2)) made.push(clue$2); });
} /* end */),
});
py.addMembers($CountedComponent_370, {
__init__: function (component$1, deadline$1) {
let proved$1, self$1 = this;
self$1.clues = component$1;
proved$1 = $proved_by_counting_263(component$1, $_any_total_294(component$1), deadline$1);
self$1.proved = py.dict(py.gathered((made) => { for (const [cell$2, is_mine$2] of proved$1.items()) if ((py.ge(cell$2, 0))) made.push([cell$2, is_mine$2]); }));
},
});
py.addMembers($RatingEngine_380, {
__init__: py.takes("shape tuning rules", function (shape$1, tuning$1 = null, rules$1 = $GAME_158) {
let self$1 = this;
self$1.shape = shape$1;
self$1._with_total = py.call($FastEngine_145, [shape$1, tuning$1], {rules: rules$1});
self$1._without_total = py.call($FastEngine_145, [shape$1, tuning$1], {uses_total: false, rules: rules$1});
self$1._tells_total = rules$1.tells_total;
} /* end */),
play: function (layouts$1, givens$1, table$1, deadline$1) {
let statuses$1, stuck$1, finished$1, scores$1, self$1 = this;
statuses$1 = self$1._without_total.screen(layouts$1, givens$1, deadline$1);
stuck$1 = np.flatnonzero((py.eq(statuses$1, 1)));
if ((py.bool(py.len(stuck$1)) && py.bool(self$1._tells_total))) {
py.setItem(self$1._with_total.screen(py.item(layouts$1, stuck$1), py.item(givens$1, stuck$1), deadline$1), statuses$1, stuck$1);
py.setItem((py.eq(py.item(statuses$1, stuck$1), 0)), table$1, py.tupled([stuck$1, 7]));
}
finished$1 = np.flatnonzero((py.eq(statuses$1, 0)));
scores$1 = py.item(table$1, finished$1);
py.setItem(0, scores$1, py.tupled([py.slice(null, null, null), 8]));
self$1.climb(py.item(layouts$1, finished$1), py.item(givens$1, finished$1), scores$1, deadline$1);
py.setItem(statuses$1, table$1, py.tupled([py.slice(null, null, null), 8]));
py.setItem(scores$1, table$1, finished$1);
},
rate: function (layouts$1, givens$1, deadline$1) {
let table$1, step$1, at$1, part$1, self$1 = this;
table$1 = $empty_table_391(py.len(layouts$1));
step$1 = py.max(1, py.floordiv(2097152, self$1.shape.size));
for (at$1 of py.range(0, py.len(layouts$1), step$1)) {
part$1 = py.slice(at$1, py.add(at$1, step$1));
self$1.measure(py.item(layouts$1, part$1), py.item(table$1, part$1));
self$1.play(py.item(layouts$1, part$1), py.item(givens$1, part$1), py.item(table$1, part$1), deadline$1);
}
return table$1;
},
climb: py.takes("layouts givens table deadline restarts", function (layouts$1, givens$1, table$1, deadline$1, restarts$1 = true) {
let done$1, paused$1, resumed$1, count$1, self$1 = this, $1_0;
[givens$1, done$1, paused$1] = py.unpack(py.tupled([$as_rows_397(givens$1), 0, false]), 3);
while ((py.lt(done$1, py.len(layouts$1)))) {
resumed$1 = paused$1;
[count$1, paused$1] = py.unpack($score_play_405(self$1._passed_rater, py.item(layouts$1, py.slice(done$1, null, null)), py.item(givens$1, py.slice(done$1, null, null)), py.item(table$1, py.slice(done$1, null, null)), resumed$1), 2);
done$1 = py.inPlace(py.add, done$1, count$1);
if ((py.bool(restarts$1) && (py.bool(count$1) || !py.bool(resumed$1)))) {
deadline$1.restart();
}
try {
if (py.bool(paused$1)) {
deadline$1.check();
}
} catch (caught) {
if (py.isinstance(caught, $GaveUpError_75)) {
$1_0 = 0; py.setItem($1_0, table$1, py.tupled([done$1, py.slice(null, py.add(2, 1), null)])); py.setItem($1_0, table$1, py.tupled([done$1, 7]));
py.setItem(2, table$1, py.tupled([done$1, 8]));
[done$1, paused$1] = py.unpack(py.tupled([py.add(done$1, 1), false]), 2);
} else throw caught;
}
}
} /* end */),
measure: function (layouts$1, table$1) {
let done$1, self$1 = this;
layouts$1 = np.ascontiguousarray(layouts$1);
done$1 = 0;
while ((py.lt(done$1, py.len(layouts$1)))) {
done$1 = py.inPlace(py.add, done$1, $score_measures_406(...self$1._passed_to_measure, py.item(layouts$1, py.slice(done$1, null, null)), py.item(table$1, py.slice(done$1, null, null))));
}
},
rater: py.cached_property(function () {
let self$1 = this;
return $rater_for_407(self$1._with_total.player, self$1._tells_total);
}),
_passed_rater: py.cached_property(function () {
let self$1 = this;
return $_itself_184(self$1.rater);
}),
_passed_to_measure: py.cached_property(function () {
let self$1 = this;
return py.tupled([$_itself_184(self$1.facts), $_itself_184(self$1._zini)]);
}),
facts: py.cached_property(function () {
let shape$1, self$1 = this;
shape$1 = self$1.shape;
return $facts_for_417(shape$1.neighbours, $cell_bits_234(shape$1), shape$1.hole_numbers);
}),
_zini: py.cached_property(function () {
let shape$1, self$1 = this;
shape$1 = self$1.shape;
return $zini_state_for_419(shape$1.width, shape$1.height, py.item(shape$1.neighbours.shape, 1));
}),
});
py.addMembers($ScoringEngine_381, {
__init__: py.takes("shape tuning rules", function (shape$1, tuning$1 = null, rules$1 = $GAME_158) {
let self$1 = this;
[self$1._shape, self$1._rules] = py.unpack(py.tupled([shape$1, rules$1]), 2);
self$1.scorer = self$1._scorer_for(tuning$1);
} /* end */),
play: py.takes("layout givens deadline allowed", function (layout$1, givens$1, deadline$1, allowed$1 = -1) {
let efforts$1, prover$1, one$1, scorer$1, _$1, stopped$1, table$1, proved$1, self$1 = this;
[efforts$1, prover$1] = py.unpack(py.tupled([np.zeros(py.tupled([1, 5]), np.int64), $Prover_176(deadline$1)]), 2);
one$1 = py.tupled([np.array([layout$1]), py.call(np.array, [givens$1, np.int32], {ndmin: 2}), allowed$1, efforts$1]);
scorer$1 = self$1.scorer;
[_$1, stopped$1] = py.unpack($find_efforts_393(scorer$1, ...one$1, false), 2);
while ((py.isIn(stopped$1, py.tupled([3, 2])))) {
deadline$1.check();
if (!py.isinstance(scorer$1, $TableScorer_394)) {
scorer$1 = self$1._by_table;
[_$1, stopped$1] = py.unpack($find_efforts_393(scorer$1, ...one$1, false), 2);
continue;
}
if ((py.eq(stopped$1, 2))) {
table$1 = scorer$1.rater.player.table;
if (!py.bool((proved$1 = self$1._all_proved(table$1, prover$1)))) {
return null;
}
$hand_in_395(table$1, proved$1);
}
[_$1, stopped$1] = py.unpack($find_efforts_393(scorer$1, ...one$1, true), 2);
}
return ((py.eq(stopped$1, 0)) ? py.item(efforts$1, 0) : null);
} /* end */),
_all_proved: function (table$1, prover$1) {
let total$1, undecided$1, self$1 = this;
total$1 = null;
if (py.bool(self$1._rules.tells_total)) {
undecided$1 = py.frozenset(np.flatnonzero((py.le(table$1.kind, 1))).tolist());
total$1 = $Constraint_246(undecided$1, py.int(py.item(table$1.counters, 4)));
}
return py.list(py.call(py.getattr(prover$1, "all_proved"), [$live_clues_365(table$1), total$1], {frugal: true}));
},
_by_table: py.cached_property(function () {
let is_table$1, self$1 = this;
is_table$1 = py.isinstance(self$1.scorer, $TableScorer_394);
return (py.bool(is_table$1) ? self$1.scorer : self$1._scorer_for(py.call($_tuning_189, [], {vectors: false})));
}),
_scorer_for: py.takes("tuning", function (tuning$1) {
let shape$1, rules$1, width$1, grid$1, player$1, self$1 = this;
[shape$1, rules$1] = py.unpack(py.tupled([self$1._shape, self$1._rules]), 2);
width$1 = ((py.isIn(shape$1.kind, $SHAPES_WITH_PATTERNS_228)) ? shape$1.width : 0);
grid$1 = $Grid_408(width$1, shape$1.height, (py.eq(shape$1.kind, "torus")));
player$1 = py.call($FastEngine_145, [shape$1, tuning$1], {rules: rules$1}).player;
return $scorer_for_409(player$1, rules$1.tells_total, grid$1);
} /* end */),
});
py.addMembers($Bounds_382, {
__init__: py.takes("constraints decided budget", function (constraints$1, decided$1, budget$1) {
let mines$1, safe$1, name$1, cell$1, self$1 = this;
budget$1.spend(py.len(constraints$1));
[self$1._constraints, self$1._decided, self$1._budget] = py.unpack(py.tupled([constraints$1, decided$1, budget$1]), 3);
mines$1 = py.set(py.gathered((made) => { for (const [cell$2, link$2] of decided$1.items()) if (py.bool(link$2.is_mine)) made.push(cell$2); }));
safe$1 = py.sub(decided$1.keys(), mines$1);
self$1.open = py.dict(py.gathered((made) => { for (const [name$2, each$2] of constraints$1.items()) made.push([name$2, each$2.given(mines$1, safe$1)]); }));
self$1._clues_over = py.dict([]);
for (name$1 of py.sub(py.getattr(self$1, "open").keys(), py.set([-1]))) {
for (cell$1 of py.getattr(py.item(py.getattr(self$1, "open"), name$1), "cells")) {
py.invoke(self$1._clues_over.setdefault(cell$1, []), "append", name$1);
}
}
self$1._best = py.dict([]);
} /* end */),
completed: function (link$1) {
let own$1, decided$1, earlier$1, helpful$1, cells$1, count$1, premises$1, self$1 = this;
[own$1, decided$1] = py.unpack(py.tupled([py.getattr(py.item(self$1._constraints, link$1.constraint), "cells"), self$1._decided]), 2);
earlier$1 = py.dict.fromkeys(py.gathered((made) => { for (const cell$2 of py.sorted(py.and(own$1, decided$1.keys()))) made.push(py.item(decided$1, cell$2)); }));
helpful$1 = py.gathered((made) => { for (const each$2 of earlier$1) if ((py.ne(each$2.is_mine, link$1.is_mine))) made.push(each$2); });
[cells$1, count$1] = py.unpack(py.tupled([py.getattr(link$1, "cells"), py.getattr(link$1, "count")]), 2);
if (py.bool(link$1.decides)) {
cells$1 = py.getattr(py.item(py.getattr(self$1, "open"), link$1.constraint), "cells").difference(...py.gathered((made) => { for (const p$2 of link$1.premises) made.push(py.getattr(p$2, "cells")); }));
count$1 = py.len(cells$1);
}
premises$1 = py.tupled([...helpful$1, ...py.map(py.getattr(self$1, "completed"), link$1.premises)]);
return $Link_324(cells$1, link$1.is_mine, count$1, link$1.constraint, premises$1, link$1.length);
},
link: py.takes("name cells is_mine depth with_total", function (name$1, cells$1, is_mine$1, depth$1, with_total$1 = true) {
let own$1, mines$1, rest$1, needs$1, premises$1, count$1, length$1, self$1 = this, $1_0;
self$1._budget.spend();
[own$1, mines$1] = py.unpack(py.item(py.getattr(self$1, "open"), name$1), 2);
[rest$1, needs$1] = py.unpack(py.tupled([py.sub(own$1, cells$1), (py.bool(is_mine$1) ? mines$1 : py.sub(py.len(own$1), mines$1))]), 2);
premises$1 = self$1._among(rest$1, !py.bool(is_mine$1), py.sub(depth$1, 1), (py.bool($1_0 = with_total$1) ? (py.ne(name$1, -1)) : $1_0));
count$1 = py.add(py.sub(needs$1, py.len(rest$1)), py.sum(py.gathered((made) => { for (const premise$2 of premises$1) made.push(py.getattr(premise$2, "count")); })));
length$1 = py.add(1, py.sum(py.gathered((made) => { for (const premise$2 of premises$1) made.push(premise$2.length); })));
return $Link_324(cells$1, is_mine$1, count$1, name$1, premises$1, length$1);
} /* end */),
_among: py.takes("cells is_mine depth with_total", function (cells$1, is_mine$1, depth$1, with_total$1) {
let key$1, self$1 = this;
if ((!py.bool(depth$1) || !py.bool(cells$1))) {
return py.tupled([]);
}
key$1 = py.tupled([cells$1, is_mine$1, depth$1, with_total$1]);
if ((py.notIn(key$1, self$1._best))) {
py.setItem(py.call(py.max, [self$1._ways(...key$1)], {key: $_worth_410}), self$1._best, key$1);
}
return py.item(self$1._best, key$1);
} /* end */),
_ways: py.takes("cells is_mine depth with_total", function* (cells$1, is_mine$1, depth$1, with_total$1) {
let groups$1, how$1, clue$1, shared$1, link$1, self$1 = this;
(yield py.tupled([]));
self$1._budget.spend(py.floordiv(py.len(cells$1), 16));
[groups$1, how$1] = py.unpack(py.tupled([py.list(self$1._linked_groups(cells$1)), py.tupled([is_mine$1, depth$1, with_total$1])]), 2);
if ((py.ne(groups$1, [cells$1]))) {
(yield py.tuple(py.gathered((made) => { for (const each$2 of groups$1) for (const link$2 of self$1._among(each$2, ...how$1)) made.push(link$2); })));
} else {
if ((py.gt(py.len(cells$1), 150))) {
throw py.raised($BudgetSpentError_314);
} else {
for (clue$1 of py.sorted(py.set(py.gathered((made) => { for (const cell$2 of cells$1) for (const clue$2 of py.item(self$1._clues_over, cell$2)) made.push(clue$2); })))) {
shared$1 = py.and(cells$1, py.getattr(py.item(py.getattr(self$1, "open"), clue$1), "cells"));
if ((py.gt(py.getattr((link$1 = self$1.link(clue$1, shared$1, ...how$1)), "count"), 0))) {
(yield py.tupled([link$1, ...self$1._among(py.sub(cells$1, shared$1), ...how$1)]));
}
}
}
}
if ((py.bool(with_total$1) && (py.isIn(-1, py.getattr(self$1, "open"))))) {
(yield py.tupled([self$1.link(-1, cells$1, is_mine$1, depth$1)]));
}
} /* end */),
_linked_groups: py.takes("cells", function* (cells$1) {
let left$1, first$1, group$1, cell$1, clue$1, reached$1, self$1 = this;
left$1 = py.and(self$1._clues_over.keys(), cells$1);
for (first$1 of py.sorted(left$1)) {
if ((py.isIn(first$1, left$1))) {
group$1 = [first$1];
py.invoke(left$1, "remove", first$1);
for (cell$1 of group$1) {
for (clue$1 of py.item(self$1._clues_over, cell$1)) {
group$1 = py.inPlace(py.add, group$1, (reached$1 = py.and(left$1, py.getattr(py.item(py.getattr(self$1, "open"), clue$1), "cells"))));
left$1 = py.inPlace(py.sub, left$1, reached$1);
}
}
(yield py.frozenset(group$1));
}
}
} /* end */),
});
py.addMembers($Part_388, {
__str__: function () {
let self$1 = this;
return py.getattr(self$1, "text");
},
});
py.addMembers($VectorRater_403, {
frame: py.property(function () {
let self$1 = this;
return self$1.player.frame;
}),
});
py.addMembers($VectorScorer_415, {
frame: py.property(function () {
let self$1 = this;
return self$1.rater.frame;
}),
});
export { $make_0 as make, $prove_1 as prove, $hint_2 as hint, $chances_3 as chances, $rehearse_4 as rehearse, $NoGuessError_5 as NoGuessError };
