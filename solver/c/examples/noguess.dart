/// A binding to noguess.h for Dart, as in Flutter. It needs only the SDK.
library;

import 'dart:ffi';
import 'dart:io';
import 'dart:typed_data';

const mine = -1, covered = -1, flag = -3;

class NoGuessException implements Exception {
  /// 2 for bad input, and 3 if the engine gave up.
  final int status;
  final String message;

  NoGuessException(this.status, this.message);

  @override
  String toString() => message;
}

/// Serves one isolate, for boards of one size. Lists go row by row.
class Engine implements Finalizable {
  final int width, height;
  late final Pointer<Void> _engine;

  /// A call that takes longer gives up.
  Duration timeout = const Duration(seconds: 60);

  // Room for one call's arguments, just before the workspace.
  late final Pointer<Void> _struct;
  late final Pointer<_Steps> _steps;
  late final Pointer<Double> _chances;
  late final Pointer<Int8> _cells;

  /// Its memory is freed when it is collected.
  Engine(this.width, this.height) {
    final size = _workspaceSize(width, height);
    if (size == 0) throw ArgumentError('A board has 1 to 1,000,000 cells.');
    final head = sizeOf<_Request>() + sizeOf<_Steps>() + 9 * _count;
    _struct = _malloc(head + size);
    if (_struct == nullptr) throw OutOfMemoryError();
    _freer.attach(this, _struct, externalSize: head + size);
    _steps = (_struct.cast<_Request>() + 1).cast();
    _chances = (_steps + 1).cast();
    _cells = (_chances + _count).cast();
    _engine = _open((_cells + _count).cast(), size);
  }

  int get _count => width * height;

  /// The numbers of a board that needs no guess from this first click.
  Int8List generate(int mines, int row, int column, int seed, {int index = 0}) {
    _requestInit(_struct, width, height, mines);
    _struct.cast<_Request>().ref
      ..startRow = row
      ..startColumn = column
      ..seed = seed
      ..index = index;
    _run(_generate, _cells);
    return Int8List.fromList(_cells.asTypedList(_count));
  }

  /// Whether logic alone finishes the board from this first click.
  bool verify(List<int> numbers, int row, int column) {
    _boardInit(_struct, width, height, _copied(numbers));
    _struct.cast<_Board>().ref
      ..startRow = row
      ..startColumn = column;
    return _run(_verify, nullptr);
  }

  /// The cell numbers of the safe cells that are easiest to prove, if any.
  List<int> hint(List<int> view, int mines) {
    _positionInit(_struct, width, height, mines, _copied(view));
    _steps.ref.size = sizeOf<_Steps>();
    if (!_run(_hint, _steps)) return [];
    final last = Pointer<_Step>.fromAddress(_steps.ref.first)[_steps.ref.count - 1];
    return [...Pointer<Int32>.fromAddress(last.safeCells).asTypedList(last.safeCount)];
  }

  /// The exact chance of a mine in each cell, or NaN where it is open.
  Float64List probabilities(List<int> view, int mines) {
    _positionInit(_struct, width, height, mines, _copied(view));
    _run(_probabilities, _chances);
    return Float64List.fromList(_chances.asTypedList(_count));
  }

  Pointer<Int8> _copied(List<int> cells) {
    if (cells.length != _count) throw ArgumentError('The list needs an item for each cell.');
    _cells.asTypedList(_count).setAll(0, cells);
    return _cells;
  }

  /// True for NOGUESS_OK, and false for NOGUESS_NO.
  bool _run(_Call call, _P answer) {
    _setStop(_engine, _stop, (_clock.elapsed + timeout).inMilliseconds);
    final status = call(_engine, _struct, answer);
    if (status <= 1) return status == 0;
    final text = _message(_engine).cast<Uint8>();
    final letters = [for (var at = 0; text[at] != 0; at++) text[at]];
    throw NoGuessException(status, String.fromCharCodes(letters));
  }
}

// The header's structs. A pointer in one takes eight bytes on every platform.

final class _Shape extends Struct {
  @Int32()
  external int width, height, lattice, edgeCount;
  @Uint64()
  external int holes, edges;
}

final class _Request extends Struct {
  @Int32()
  external int size, mines;
  external _Shape shape;
  @Int32()
  external int startRow, startColumn, startRule, firstClick, method, puzzle, noTotal, everyOpening;
  @Int64()
  external int patterns, proposals;
  @Array(8, 2)
  external Array<Array<Int64>> ranges;
  @Int64()
  external int seed, index;
}

final class _Board extends Struct {
  @Int32()
  external int size, tellsTotal;
  external _Shape shape;
  @Int32()
  external int startRow, startColumn, paper, reserved;
  @Uint64()
  external int numbers, givens;
}

final class _Step extends Struct {
  @Int32()
  external int clueCount, safeCount, mineCount, usesTotal, pattern, isReduced;
  @Uint64()
  external int clues, safeCells, mineCells;
}

final class _Steps extends Struct {
  @Int32()
  external int size, count, wrongFlagCount, reserved;
  @Uint64()
  external int first, wrongFlags, knownAfter;
}

final _library = Platform.isIOS
    ? DynamicLibrary.process()
    : DynamicLibrary.open(
        Platform.isWindows ? 'noguess.dll' : 'libnoguess.${Platform.isMacOS ? 'dylib' : 'so'}',
      );
final _runtime = Platform.isWindows
    ? DynamicLibrary.open('ucrtbase.dll')
    : DynamicLibrary.process();

typedef _P = Pointer<NativeType>;
typedef _Call = int Function(_P, _P, _P);

final _clock = Stopwatch()..start();
int _isLate(int deadline) => _clock.elapsedMilliseconds > deadline ? 1 : 0;
final _stop = Pointer.fromFunction<Int Function(IntPtr)>(_isLate, 1);
final _setStop = _library.lookupFunction<Int Function(_P, _P, IntPtr), int Function(_P, _P, int)>(
  'noguess_set_stop',
);

final _freer = NativeFinalizer(_runtime.lookup('free'));
final _malloc = _runtime.lookupFunction<Pointer<Void> Function(Size), Pointer<Void> Function(int)>(
  'malloc',
);
final _workspaceSize = _library.lookupFunction<Size Function(Int32, Int32), int Function(int, int)>(
  'noguess_workspace_size',
);
final _open = _library
    .lookupFunction<Pointer<Void> Function(_P, Size), Pointer<Void> Function(_P, int)>(
      'noguess_open',
    );
final _message = _library.lookupFunction<_P Function(_P), _P Function(_P)>('noguess_message');
final _requestInit = _library
    .lookupFunction<Void Function(_P, Int32, Int32, Int32), void Function(_P, int, int, int)>(
      'noguess_request_init',
    );
final _boardInit = _library
    .lookupFunction<Void Function(_P, Int32, Int32, _P), void Function(_P, int, int, _P)>(
      'noguess_board_init',
    );
final _positionInit = _library
    .lookupFunction<
      Void Function(_P, Int32, Int32, Int32, _P),
      void Function(_P, int, int, int, _P)
    >('noguess_position_init');
final _generate = _call('generate'), _verify = _call('verify');
final _hint = _call('hint'), _probabilities = _call('probabilities');

/// Each of those takes an engine, a struct and somewhere to put its answer.
_Call _call(String name) =>
    _library.lookupFunction<Int Function(_P, _P, _P), _Call>('noguess_$name');
