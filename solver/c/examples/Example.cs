// mcs Example.cs NoGuess.cs && LD_LIBRARY_PATH=FOLDER mono Example.exe
using System;
using System.Linq;
using NoGuess;

static class Example
{
    const int Width = 9, Height = 9, Mines = 10;

    static void Main()
    {
        using (var engine = new Engine(Width, Height))
        {
            sbyte[] numbers = engine.Generate(Mines, row: 4, column: 4, seed: 7);
            for (int row = 0; row < Height; row++)
            {
                var faces = numbers.Skip(row * Width).Take(Width).Select(n => "*012345678"[n + 1]);
                Console.WriteLine(string.Concat(faces));
            }
            Console.WriteLine("No guess is needed: " + (engine.Verify(numbers, 4, 4) ? "yes" : "no"));

            // A player who has opened only the first click.
            sbyte[] view = Enumerable.Repeat(Engine.Covered, Width * Height).ToArray();
            view[4 * Width + 4] = numbers[4 * Width + 4];
            Console.WriteLine("Safe cells: " + string.Join(" ", engine.Hint(view, Mines)));
            double chance = engine.Probabilities(view, Mines)[0];
            Console.WriteLine("A mine in the corner: " + Math.Round(100 * chance) + "%");

            try { engine.Generate(100, 4, 4, 7); }
            catch (NoGuessException refusal) { Console.WriteLine(refusal.Message); }
        }
        using (var hurried = new Engine(100, 100) { TimeoutMilliseconds = 1 })
        {
            try { hurried.Generate(4000, 50, 50, 7); }
            catch (NoGuessException late) { Console.WriteLine(late.Message); }
        }
    }
}
