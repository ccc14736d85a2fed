"""A tiny network in KataGo's format 8, with random weights."""

import gzip

import numpy as np


def random_teacher(channels=4):
    dice = np.random.default_rng(1)

    def floats(count, offset=0.0, spread=0.3):
        return (
            b"@BIN@"
            + (offset + spread * dice.standard_normal(count)).astype("<f4").tobytes()
            + b"\n"
        )

    def layer(*shape, dilation=""):
        head = f"layer {' '.join(map(str, shape))} {dilation}\n".encode()
        return head + floats(np.prod(shape), spread=0.6 / channels**0.5)

    def convolution(side=1, inputs=channels, outputs=channels):
        return layer(side, side, inputs, outputs, dilation="1 1")

    def activation():
        head = f"norm {channels} 0.001 0 1\n".encode()
        return head + floats(channels) + floats(channels, 3) + floats(channels, 0.3) + b"relu\n"

    def pooling():
        return convolution() + activation() + layer(3 * channels, channels)

    def block(kind, middle=b""):
        first = f"{kind} block\n".encode() + activation() + convolution(3)
        return first + middle + activation() + convolution(3)

    parts = [b"random 8 22 19 trunk 2 4 4 4 4 4\n", convolution(3, 22), layer(19, channels)]
    parts += [block("ordinary_block"), block("gpool_block", pooling()), activation()]
    parts += [b"policy\n", convolution(), pooling(), activation(), convolution(outputs=1)]
    parts += [layer(3 * channels, 1), b"value\n", convolution(), activation()]
    parts += [layer(3 * channels, 5), layer(5), b"relu\n", layer(5, 3), layer(3), layer(5, 4)]
    parts += [layer(4), convolution(outputs=1)]
    return gzip.compress(b"".join(parts))
