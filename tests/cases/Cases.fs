// F# kernels whose results must equal the CLR's bit for bit. Harness.cs describes the shape of a case.
namespace global

open System
open Cudafy

[<AutoOpen>]
module internal Fold =
    let mix (value: int64) (hash: int64) =
        let mixed = (hash ^^^ value) * 0x2545F4914F6CDD1DL + 1L
        mixed ^^^ (mixed >>> 29)

    let bits (x: float) = if Double.IsNaN x then 0x7FF8000000000000L else BitConverter.DoubleToInt64Bits x

    let position (t: GThread) = t.blockIdx.x * t.blockDim.x + t.threadIdx.x

// Hunts the operators of FSharp.Core, inlined or not.
module FsOperators =
    let Eval (ints: int64[]) (reals: float[]) (i: int) =
        let x, y, n = reals.[i], reals.[i + 1], int ints.[i]
        let mutable h = mix (int64 (min n 5 + max n -3 + abs (n % 100) + sign n + compare n 7)) 0L
        h <- mix (bits (min x y)) (mix (bits (max x infinity + nan)) (mix (bits (sqrt (abs x))) h))
        h <- mix (bits (floor x + ceil y - round x + truncate y)) (mix (bits (float (n % 9) ** 3.0)) h)
        h <- mix (bits (pown x (n % 23))) (mix (bits (float (pown (float32 y) 7))) (mix (pown (ints.[i] % 999L) 5) h))
        mix (int64 (byte n) + int64 (uint32 x) + int64 (float32 y)) h

    [<Cudafy>]
    let Run (t: GThread) (ints: int64[]) (reals: float[]) (result: int64[]) =
        let i = position t
        if i < result.Length then result.[i] <- Eval ints reals i

// Hunts stepped loops, tail calls, struct tuples, arrays, and the ways to raise an error.
module FsControl =
    let rec private gcd (a: uint32) (b: uint32) = if b = 0u then a else gcd b (a % b)

    let private split (n: int) =
        if n < 0 then failwith "negative"
        if n > 99 then invalidArg "n" "too large"
        if n = 50 then raise (InvalidOperationException "fifty")
        struct (n / 3, n % 3)

    let Eval (ints: int64[]) (reals: float[]) (i: int) =
        let struct (whole, rest) = split (int (ints.[i] &&& 15L))
        let mutable h = int64 (gcd (uint32 ints.[i]) (uint32 ints.[i + 1]))
        for k in 0 .. rest + 1 .. whole do
            h <- mix (int64 k) h
        for k in 9 .. -2 .. whole do
            h <- mix (int64 k) h
        let grid = Array2D.zeroCreate<int64> 2 3
        grid.[i &&& 1, rest] <- h
        for cell in Array.create 2 whole do
            h <- mix (int64 cell + grid.[1, 2]) h
        mix (int64 (Array2D.length2 grid + Array.length reals + ints.Length)) h

    [<Cudafy>]
    let Run (t: GThread) (ints: int64[]) (reals: float[]) (result: int64[]) =
        let i = position t
        if i < result.Length then result.[i] <- Eval ints reals i
