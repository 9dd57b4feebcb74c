using Cilica.Intrinsics;

namespace Cilica.Corelib;

/// <summary>Writes the records that translator/log.h describes. The host does all formatting.</summary>
internal static unsafe class Log
{
    const int HeaderWords = 2;
    const int RecordWords = 2;
    const int PieceWords = 6;

    public static void Write(string? text, bool endsLine)
    {
        if (text is null || text.PieceCount == 0)
            Write(Piece.OfPlain(text), endsLine);
        else
            Write(text.Pieces, text.PieceCount, endsLine);
    }

    public static void Write(Piece piece, bool endsLine) => Write(&piece, 1, endsLine);

    static void Write(Piece* pieces, int count, bool endsLine)
    {
        long words = RecordWords;
        for (int i = 0; i < count; i++)
            words += PieceWords + WordsOf(pieces[i].TextLength) + (long)WordsOf(pieces[i].FormatLength);
        int* next = Reserve(words);
        if (next == null)
            return;

        next[0] = count;
        next[1] = endsLine ? 1 : 0;
        next += RecordWords;
        for (int i = 0; i < count; i++)
        {
            Piece piece = pieces[i];
            next[0] = (int)piece.Kind;
            next[1] = piece.Alignment;
            next[2] = (int)piece.Bits;
            next[3] = (int)(piece.Bits >> 32);
            next[4] = piece.TextLength;
            next[5] = piece.FormatLength;
            next = Copy(Copy(next + PieceWords, piece.Text, piece.TextLength), piece.Format, piece.FormatLength);
        }
    }

    static int* Reserve(long words)
    {
        uint* header = Machine.Log();
        int* records = (int*)header + HeaderWords;
        uint capacity = Machine.LogCapacity();
        // Looking first keeps the count from wrapping round, however many messages come after the log is full.
        if (words <= capacity && Atomics.Or(ref header[0], 0u) < capacity)
        {
            uint start = Atomics.Add(ref header[0], (uint)words);
            if (start + words <= capacity)
                return records + start;
            if (start < capacity)
                records[start] = 0;
        }
        Atomics.Add(ref header[1], 1u);
        return null;
    }

    static int WordsOf(int characters) => (characters + 1) >>> 1;

    static int* Copy(int* to, char* from, int length)
    {
        for (int i = 0; i < length; i++)
            ((char*)to)[i] = from[i];
        return to + WordsOf(length);
    }
}
