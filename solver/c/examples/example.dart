// LD_LIBRARY_PATH=FOLDER dart example.dart
import 'noguess.dart';

const width = 9, height = 9, mines = 10;

void main() {
  final engine = Engine(width, height);
  final numbers = engine.generate(mines, 4, 4, 7);
  for (var row = 0; row < height; row++) {
    print(numbers.skip(row * width).take(width).map((n) => n == mine ? '*' : n).join());
  }
  print('No guess is needed: ${engine.verify(numbers, 4, 4) ? 'yes' : 'no'}');

  // A player who has opened only the first click.
  final view = List.filled(width * height, covered);
  view[4 * width + 4] = numbers[4 * width + 4];
  print('Safe cells: ${engine.hint(view, mines).join(' ')}');
  print('A mine in the corner: ${(100 * engine.probabilities(view, mines)[0]).round()}%');

  try {
    engine.generate(100, 4, 4, 7);
  } on NoGuessException catch (refusal) {
    print(refusal);
  }
  try {
    Engine(100, 100)
      ..timeout = const Duration(milliseconds: 1)
      ..generate(4000, 50, 50, 7);
  } on NoGuessException catch (timeout) {
    print(timeout);
  }
}
