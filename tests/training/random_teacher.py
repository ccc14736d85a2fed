"""A tiny network in KataGo's format 8, with random weights."""

import gzip

import numpy as np

CHANNELS = 4


def random_teacher():
    dice = np.random.default_rng(1)

    def floats(count, offset=0.0):
        return (
            b"@BIN@" + (offset + 0.3 * dice.standard_normal(count)).astype("<f4").tobytes() + b"\n"
        )

    def layer(*shape, dilation=""):
        return f"layer {' '.join(map(str, shape))} {dilation}\n".encode() + floats(np.prod(shape))

    def convolution(side=1, inputs=CHANNELS, outputs=CHANNELS):
        return layer(side, side, inputs, outputs, dilation="1 1")

    def activation():
        head = f"norm {CHANNELS} 0.001 0 1\n".encode()
        return head + floats(CHANNELS) + floats(CHANNELS, 3) + floats(CHANNELS, 0.3) + b"relu\n"

    def pooling():
        return convolution() + activation() + layer(3 * CHANNELS, CHANNELS)

    def block(kind, middle=b""):
        first = f"{kind} block\n".encode() + activation() + convolution(3)
        return first + middle + activation() + convolution(3)

    parts = [b"random 8 22 19 trunk 2 4 4 4 4 4\n", convolution(3, 22), layer(19, CHANNELS)]
    parts += [block("ordinary_block"), block("gpool_block", pooling()), activation()]
    parts += [b"policy\n", convolution(), pooling(), activation(), convolution(outputs=1)]
    parts += [layer(3 * CHANNELS, 1), b"value\n", convolution(), activation()]
    parts += [layer(3 * CHANNELS, 5), layer(5), b"relu\n", layer(5, 3), layer(3), layer(5, 4)]
    parts += [layer(4), convolution(outputs=1)]
    return gzip.compress(b"".join(parts))
