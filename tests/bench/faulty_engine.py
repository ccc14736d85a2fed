"""A GTP engine that commits the fault named by its argument whenever it has to move as Black."""

import sys
import time

FAULT = sys.argv[1]

for line in sys.stdin:
    reply = "= "
    if line.startswith("genmove black"):
        if FAULT == "crash":
            sys.exit(1)
        while FAULT == "flood":
            print("x" * 1000)
        if FAULT == "hang":
            time.sleep(300)
        reply = {"illegal": "= T19", "babble": "= ]hello\\", "error": "? no"}[FAULT]
    elif line.startswith("genmove"):
        reply = "= resign"
    print("chatter before the reply", reply, "", sep="\r\n", end="\r\n", flush=True)
