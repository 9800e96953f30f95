// A binding to noguess.h for C#, as in Unity and Godot. It needs no unsafe code.
using System;
using System.Runtime.InteropServices;

namespace NoGuess
{
    public sealed class NoGuessException : Exception
    {
        /// <summary>2 for bad input, and 3 if the engine gave up.</summary>
        public readonly int Status;

        public NoGuessException(int status, string message) : base(message) { Status = status; }
    }

    /// <summary>Serves one thread at a time, for boards of one size. Arrays go row by row.</summary>
    public sealed class Engine : IDisposable
    {
        public const sbyte Mine = -1, Covered = -1, Flag = -3;

        /// <summary>A call that takes longer gives up.</summary>
        public int TimeoutMilliseconds = 60000;

        readonly int width, height;
        readonly Workspace workspace;
        readonly IntPtr engine;

        public Engine(int width, int height)
        {
            UIntPtr size = noguess_workspace_size(width, height);
            if (size == UIntPtr.Zero)
                throw new ArgumentException("A board has from 1 to 1,000,000 cells.");
            this.width = width;
            this.height = height;
            workspace = new Workspace(size);
            engine = noguess_open(workspace.DangerousGetHandle(), size);
        }

        public void Dispose() { workspace.Dispose(); }

        /// <summary>The numbers of a board that needs no guess from this first click.</summary>
        public sbyte[] Generate(int mines, int row, int column, long seed, long index = 0)
        {
            Request request;
            noguess_request_init(out request, width, height, mines);
            request.StartRow = row;
            request.StartColumn = column;
            request.Seed = seed;
            request.Index = index;
            var numbers = new sbyte[width * height];
            Call(() => noguess_generate(engine, ref request, numbers));
            return numbers;
        }

        /// <summary>Whether logic alone finishes the board from this first click.</summary>
        public bool Verify(sbyte[] numbers, int row, int column)
        {
            return WithPinned(numbers, address =>
            {
                Board board;
                noguess_board_init(out board, width, height, address);
                board.StartRow = row;
                board.StartColumn = column;
                return noguess_verify(engine, ref board, IntPtr.Zero);
            });
        }

        /// <summary>The cell numbers of the safe cells that are easiest to prove, if there are any.</summary>
        public int[] Hint(sbyte[] view, int mines)
        {
            var steps = new Steps { Size = Marshal.SizeOf<Steps>() };
            if (!WithPosition(view, mines, position => noguess_hint(engine, ref position, ref steps)))
                return new int[0];
            int offset = (steps.Count - 1) * Marshal.SizeOf<Step>();
            var last = Marshal.PtrToStructure<Step>((IntPtr)steps.First + offset);
            var cells = new int[last.SafeCount];
            Marshal.Copy((IntPtr)last.SafeCells, cells, 0, cells.Length);
            GC.KeepAlive(workspace);
            return cells;
        }

        /// <summary>The exact chance of a mine in each cell, or NaN where it is open.</summary>
        public double[] Probabilities(sbyte[] view, int mines)
        {
            var chances = new double[width * height];
            WithPosition(view, mines, position => noguess_probabilities(engine, ref position, chances));
            return chances;
        }

        bool WithPosition(sbyte[] view, int mines, Func<Position, int> call)
        {
            return WithPinned(view, address =>
            {
                Position position;
                noguess_position_init(out position, width, height, mines, address);
                return call(position);
            });
        }

        // A struct holds the array's address, so the collector must not move it meanwhile.
        bool WithPinned(sbyte[] cells, Func<IntPtr, int> call)
        {
            if (cells.Length != width * height)
                throw new ArgumentException("The array needs an item for each cell.");
            GCHandle pin = GCHandle.Alloc(cells, GCHandleType.Pinned);
            try { return Call(() => call(pin.AddrOfPinnedObject())); }
            finally { pin.Free(); }
        }

        // True for NOGUESS_OK, and false for NOGUESS_NO.
        bool Call(Func<int> call)
        {
            if (workspace.IsClosed) throw new ObjectDisposedException(nameof(Engine));
            noguess_set_stop(engine, stop, (IntPtr)unchecked(Environment.TickCount + TimeoutMilliseconds));
            int status = call();
            string message = status > 1 ? Marshal.PtrToStringAnsi(noguess_message(engine)) : null;
            GC.KeepAlive(workspace);
            if (message != null) throw new NoGuessException(status, message);
            return status == 0;
        }

        delegate int Stop(IntPtr deadline);
        static readonly Stop stop = IsLate;  // The engine holds its address, so it must live on.

#if UNITY_5_3_OR_NEWER
        [AOT.MonoPInvokeCallback(typeof(Stop))]
#endif
        static int IsLate(IntPtr deadline)
        {
            return unchecked(Environment.TickCount - (int)deadline) > 0 ? 1 : 0;
        }

        sealed class Workspace : SafeHandle
        {
            public Workspace(UIntPtr size) : base(IntPtr.Zero, true)
            {
                handle = Marshal.AllocHGlobal((IntPtr)(long)size);
            }

            public override bool IsInvalid { get { return handle == IntPtr.Zero; } }
            protected override bool ReleaseHandle() { Marshal.FreeHGlobal(handle); return true; }
        }

        // The header's structs. A pointer in one takes eight bytes on every platform.
#pragma warning disable 649  // The library assigns most of the fields.
        struct Shape
        {
            public int Width, Height, Lattice, EdgeCount;
            public long Holes, Edges;
        }

        struct Request
        {
            public int Size, Mines;
            public Shape Shape;
            public int StartRow, StartColumn, StartRule, FirstClick, Method, Puzzle, NoTotal, EveryOpening;
            public long Patterns, Proposals;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = 16)] public long[] Ranges;
            public long Seed, Index;
        }

        struct Board
        {
            public int Size, TellsTotal;
            public Shape Shape;
            public int StartRow, StartColumn, Paper, Reserved;
            public long Numbers, Givens;
        }

        struct Position
        {
            public int Size, Mines;
            public Shape Shape;
            public int Flags, Paper;
            public long View;
        }

        struct Step
        {
            public int ClueCount, SafeCount, MineCount, UsesTotal, Pattern, IsReduced;
            public long Clues, SafeCells, MineCells;
        }

        struct Steps
        {
            public int Size, Count, WrongFlagCount, Reserved;
            public long First, WrongFlags, KnownAfter;
        }
#pragma warning restore 649

#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";  // Unity links the static library into the program.
#else
        const string Library = "noguess";
#endif
        [DllImport(Library)]
        static extern UIntPtr noguess_workspace_size(int width, int height);
        [DllImport(Library)]
        static extern IntPtr noguess_open(IntPtr memory, UIntPtr size);
        [DllImport(Library)]
        static extern IntPtr noguess_message(IntPtr engine);
        [DllImport(Library)]
        static extern int noguess_set_stop(IntPtr engine, Stop stop, IntPtr context);
        [DllImport(Library)]
        static extern void noguess_request_init(out Request request, int width, int height, int mines);
        [DllImport(Library)]
        static extern void noguess_board_init(out Board board, int width, int height, IntPtr numbers);
        [DllImport(Library)]
        static extern void noguess_position_init(
            out Position position, int width, int height, int mines, IntPtr view);
        [DllImport(Library)]
        static extern int noguess_generate(IntPtr engine, ref Request request, [Out] sbyte[] numbers);
        [DllImport(Library)]
        static extern int noguess_verify(IntPtr engine, ref Board board, IntPtr undecided);
        [DllImport(Library)]
        static extern int noguess_hint(IntPtr engine, ref Position position, ref Steps steps);
        [DllImport(Library)]
        static extern int noguess_probabilities(IntPtr engine, ref Position position, [Out] double[] chances);
    }
}
