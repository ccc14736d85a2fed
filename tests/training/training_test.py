"""Tests of the training scripts, and of the engine against the float model."""

import gzip
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import zlib
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from random_teacher import random_teacher

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))

from training import data, gate, ranges, vnni, winograd  # noqa: E402
from training.balance import Study  # noqa: E402
from training.checkpoint import Checkpoint  # noqa: E402
from training.engine import Engine, Score  # noqa: E402
from training.export import (  # noqa: E402
    calibrate,
    direct_load,
    export,
    quantized,
    rounded,
    rounded_layer,
)
from training.files import Refusal  # noqa: E402
from training.komi_fit import Trial, fit  # noqa: E402
from training.losses import LOSS_WEIGHTS, losses  # noqa: E402
from training.model import Inputs, Layer, Model  # noqa: E402
from training.teacher import MOST_KOMI, Teacher, advised, is_searched  # noqa: E402
from training.towers import shares_of  # noqa: E402
from training.window import Window, turned  # noqa: E402

FAFNIR = os.environ["FAFNIR"]
TOOLS = Path(os.environ["FAFNIR_TOOLS"])
FORMATS = ROOT / "tests/formats"
BUILT_IN = ROOT / "search/network"
torch.set_num_threads(1)


def output_of(*command, text=""):
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    return done.stdout


def engine_outputs(network, size, records):
    rows = (
        [r["score_offset"], *r["globals"].tolist(), *r["planes"].flatten().tolist()]
        for r in records
    )
    text = "\n".join(" ".join(map(str, row)) for row in rows)
    lines = output_of(TOOLS / "network_outputs", network, *map(str, size), text=text).splitlines()
    return torch.from_numpy(np.loadtxt(lines, dtype=np.float32, ndmin=2))


@torch.no_grad()
def mean_differences(model, network, size, records):
    area = size[0] * size[1]
    floats = model(Inputs.of(records, "cpu"))
    ownership, logits, win, margin, by_treasure = engine_outputs(network, size, records).split(
        [area, area + 1, 1, 1, 2], 1
    )
    endings = floats.log_endings().exp()
    return {
        "treasure": (by_treasure - endings[:, :2]).abs().mean(),
        "policy": (logits.softmax(1) - floats.policy_logits.softmax(1)).abs().sum(1).mean() / 2,
        "win": (win[:, 0] - endings[:, 0::2].sum(1)).abs().mean(),
        "ownership": (ownership - floats.ownership_logits.tanh()).abs().mean(),
        "margin": (margin[:, 0] - floats.margin).abs().mean() / area,
    }


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="fafnir's run ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)


class ExportTest(InFolder):
    def positions(self, options, playouts=4):
        out = self.folder / options.replace(" ", "")
        effort = f"--playouts={playouts}"
        output_of(FAFNIR, "selfplay", *options.split(), effort, "--seed=1", "--out", out)
        return data.read_all(out.glob("*.fdata"))

    def test_the_built_in_network_is_near_its_checkpoint(self):
        tolerance = {
            "policy": 0.06,
            "win": 0.02,
            "treasure": 0.02,
            "ownership": 0.02,
            "margin": 0.01,
        }
        models = Checkpoint.load(BUILT_IN / "best.npz").models
        # The errors within a game are much alike, so a mean needs many games, and little of each.
        for side, games in [(9, 120), (13, 80), (19, 40)]:
            positions = self.positions(f"--size {side} --games {games}", playouts=1)
            for tower, share in enumerate(shares_of(positions, len(models))):
                records = share[side, side][:: 1 + len(share[side, side]) // 400]
                network = BUILT_IN / "best.fnet"
                found = mean_differences(models[tower], network, (side, side), records)
                for name in tolerance:
                    self.assertLess(found[name], tolerance[name], (tower, side, name))

    def test_a_checkpoint_in_format_1_opens_and_exports(self):
        checkpoint = Checkpoint.load(FORMATS / "checkpoint-v1.npz")
        self.assertEqual(checkpoint.history[-1]["generation"], 3)
        (self.folder / "exported.fnet").write_bytes(export(checkpoint.models[0]))
        records = data.read(FORMATS / "data-v1.fdata")[7, 5]
        for network in [self.folder / "exported.fnet", FORMATS / "network-v1.fnet"]:
            found = mean_differences(checkpoint.models[0], network, (7, 5), records)
            self.assertLess(max(found.values()), 0.005, (network, found))

    def test_a_checkpoint_in_format_2_opens_and_is_its_network(self):
        model = Checkpoint.load(FORMATS / "checkpoint-v2.npz").models[0]
        records = data.read(FORMATS / "data-v2.fdata")[5, 5]
        found = mean_differences(model, FORMATS / "network-v2.fnet", (5, 5), records)
        self.assertLess(max(found.values()), 0.02, found)
        self.assertGreater(model(Inputs.of(records, "cpu")).log_endings()[:, :2].exp().max(), 0.1)

    def test_a_checkpoint_in_format_3_opens_and_is_its_network(self):
        models = Checkpoint.load(FORMATS / "checkpoint-v3.npz").models
        self.assertEqual(len(models), 3)
        for model, variant in zip(models, ["go", "treasure", "hoard"]):
            records = self.positions(f"--variant {variant} --size 9 --games 1")[9, 9]
            found = mean_differences(model, FORMATS / "network-v3.fnet", (9, 9), records)
            self.assertLess(max(found.values()), 0.02, (variant, found))

    def test_a_checkpoint_in_format_4_opens_with_its_mean_inputs(self):
        model = Checkpoint.load(FORMATS / "checkpoint-v4.npz").models[0]
        planes = Inputs.of(data.read(FORMATS / "data-v2.fdata")[5, 5], "cpu").planes
        self.assertTrue(torch.allclose(model.stem.input_mean, planes.mean((0, 2, 3))))

    @torch.no_grad()
    def test_the_export_makes_up_for_the_mean_error_of_rounding(self):
        torch.manual_seed(1)
        layer, input_step = Layer(3, 32, 32), torch.rand(32) / 20 + 0.01
        layer.input_mean.uniform_(0, 2)
        counts, weight_step, bias = rounded_layer(layer, input_step)
        sums = counts.sum((1, 2)) @ (layer.input_mean / input_step) * weight_step
        exact = layer.convolution.weight.sum((2, 3)) @ layer.input_mean
        self.assertGreater((sums - exact).abs().max(), 0.01)
        self.assertTrue(torch.allclose(sums + bias, exact + layer.convolution.bias, atol=1e-4))

    def test_tuned_ranges_bring_the_engine_nearer_to_the_floats(self):
        model = Checkpoint.load(BUILT_IN / "best.npz").models[0]
        records = self.positions("--variant go --size 9 --games 10", playouts=1)[9, 9]
        batches, network = [Inputs.of(records, "cpu")], self.folder / "exported.fnet"

        def error():
            network.write_bytes(export(model))
            return mean_differences(model, network, (9, 9), records)["margin"]

        calibrate(model, batches)
        before = error()
        torch.manual_seed(1)
        ranges.tune(model, batches, rounds=2)
        self.assertLess(error(), before)

    def test_the_export_script_writes_a_network_and_its_checkpoint(self):
        source = FORMATS / "checkpoint-v3.npz"
        options = ["--engine", FAFNIR, "--sizes=7", "--games=30"]
        output_of(ROOT / "scripts/export", source, self.folder / "out", *options)
        models = Checkpoint.load(self.folder / "out/best.npz").models
        self.assertEqual((self.folder / "out/best.fnet").read_bytes(), export(*models))
        for before, after in zip(Checkpoint.load(source).models, models, strict=True):
            self.assertTrue(all(map(torch.equal, before.parameters(), after.parameters())))
            self.assertNotEqual(export(before), export(after))

    def test_widening_changes_no_output(self):
        model = Checkpoint.load(FORMATS / "checkpoint-v2.npz").models[0]
        inputs = Inputs.of(data.read(FORMATS / "data-v2.fdata")[5, 5], "cpu")
        wide = model.widened(64)
        self.assertEqual(wide.stem.convolution.out_channels, 64)
        for before, after in zip(model(inputs), wide(inputs)):
            self.assertTrue(torch.allclose(before, after, atol=1e-3))

    def test_rounding_keeps_sums_and_makes_each_row_even(self):
        weight = 9 * torch.randn(5, 3, 3, 32, generator=torch.Generator().manual_seed(1))
        counts = rounded(weight, row_multiple=2)
        self.assertTrue(torch.equal(counts, counts.round()))
        self.assertFalse((counts.sum(2) % 2).any())
        errors = counts - weight
        self.assertLess(errors.square().mean().sqrt(), 0.4)
        self.assertLess(errors.sum((1, 2)).abs().max(), 2)
        self.assertLessEqual(errors.sum((1, 2, 3)).abs().max(), 1)

    def test_weights_shrink_until_their_runs_fit_16_bits(self):
        for side, most_in_run in [(1, 258 / 16), (3, 516 / 48)]:
            counts, step = quantized(torch.ones(2, side, side, 32), inputs_are_bits=False)
            self.assertLessEqual(direct_load(counts).max(), 1)
            self.assertTrue(0.8 * most_in_run < counts.mean() <= most_in_run, counts.mean())
            self.assertAlmostEqual((counts.mean() * step[0]).item(), 1, delta=0.01)

    def test_deepening_changes_no_output(self):
        model = Checkpoint.load(FORMATS / "checkpoint-v1.npz").models[0]
        shallow, deeper = self.folder / "shallow.fnet", self.folder / "deeper.fnet"
        shallow.write_bytes(export(model))
        model.deepen(len(model.blocks) + 2)
        deeper.write_bytes(export(model))
        records = data.read(FORMATS / "data-v1.fdata")[7, 5]
        before = engine_outputs(shallow, (7, 5), records)
        self.assertTrue(torch.equal(engine_outputs(deeper, (7, 5), records), before))


class WinogradTest(unittest.TestCase):
    def test_the_result_and_all_gradients_are_those_of_the_direct_convolution(self):
        self.addCleanup(torch.set_num_threads, 1)
        torch.manual_seed(1)
        for threads, height, width in [(1, 2, 3), (1, 13, 9), (3, 19, 19)]:
            torch.set_num_threads(threads)
            shapes = [(5, 32, height, width), (64, 32, 3, 3), (5, 64), (5, 64, height, width)]
            x, kernels, bias, skip = inputs = [torch.randn(s).requires_grad_() for s in shapes]
            direct = torch.conv2d(x, kernels, padding=1) + bias[:, :, None, None] + skip
            # Next to zero, rounding decides whether the ReLU lets a gradient through.
            errors = torch.randn_like(direct) * (direct.abs() > 0.01)
            found, right = (
                [y, *torch.autograd.grad(y, inputs, errors)]
                for y in [winograd.Rectified.apply(*inputs), direct.relu()]
            )
            for ours, theirs in zip(found, right):
                self.assertLess((ours - theirs).abs().max(), 1e-4 * theirs.abs().max())


@unittest.skipUnless(vnni.is_usable("cpu"), "the processor has no AVX-512 VNNI")
class EightBitTest(InFolder):
    def test_all_gradients_are_near_those_in_floats(self):
        self.addCleanup(torch.set_num_threads, 1)
        torch.manual_seed(1)
        records = data.read(FORMATS / "data-v1.fdata")[7, 5]
        inputs = Inputs.of(records, "cpu")
        for threads, channels in [(1, 32), (3, 64)]:
            torch.set_num_threads(threads)
            model = Model(2, channels)
            for parameter in model.parameters():
                parameter.data += 0.05 * torch.randn_like(parameter)
            calibrate(model, [inputs])
            gradients = []
            for in_8_bits in (False, True):
                parts = losses(model(inputs, in_8_bits), records, "cpu")
                loss = sum(LOSS_WEIGHTS[name] * parts[name] for name in parts)
                gradients.append(torch.autograd.grad(loss, list(model.parameters())))
            for right, found in zip(*gradients):
                self.assertLess((found - right).norm(), 0.15 * right.norm())

    def test_a_constant_input_has_the_gradient_of_the_bias(self):
        """Any difference would be all that is left once the optimiser has centred it."""
        torch.manual_seed(1)
        records = data.read(FORMATS / "data-v1.fdata")[7, 5]
        model = Checkpoint.load(FORMATS / "checkpoint-v1.npz").models[0]
        inputs = Inputs.of(records, "cpu")
        inputs.planes[:, 0] = 1
        losses(model(inputs, in_8_bits=True), records, "cpu")["policy"].backward()
        stem = model.stem.convolution
        self.assertTrue(stem.bias.grad.any())
        self.assertTrue(torch.allclose(stem.weight.grad[:, 0, 1, 1], stem.bias.grad, atol=1e-6))

    def test_the_teacher_says_nearly_what_it_does_in_floats(self):
        file = self.folder / "teacher.bin.gz"
        file.write_bytes(random_teacher(channels=64))
        records = data.read(FORMATS / "data-v2.fdata")[5, 5]
        found = Teacher(file, "cpu").evaluate(records).ownership
        with mock.patch.object(vnni, "is_usable", return_value=False):
            right = Teacher(file, "cpu").evaluate(records).ownership
        self.assertLess((found - right).norm(), 0.05 * (right - right.mean()).norm())
        self.assertFalse(torch.equal(found, right))


class DataTest(unittest.TestCase):
    FILE = FORMATS / "data-v1.fdata"

    def test_data_in_format_1_opens_whole(self):
        records = data.read(self.FILE)[7, 5]
        self.assertEqual(len(records), data.HEADER.unpack_from(self.FILE.read_bytes())[2])
        shares = (records["policy"].sum((1, 2)) + records["pass"]) / 0xFFFF
        np.testing.assert_allclose(shares[:-1], 1, atol=1e-3)
        area = records["ownership"].sum((1, 2)) / 127
        np.testing.assert_array_equal(area + records["score_offset"], records["margin"])
        playable = records["planes"] >> 12 & 1
        self.assertFalse(records["policy"][playable == 0].any())

    def test_data_in_format_2_says_how_each_game_ended(self):
        records = data.read(FORMATS / "data-v2.fdata")[5, 5]
        takers = (records["ownership"] * (records["planes"] >> data.TREASURES & 1)).sum((1, 2))
        np.testing.assert_array_equal(
            takers / 127, records["treasure_win"] - records["treasure_loss"]
        )
        self.assertEqual(set(takers), {-127, 0, 127})
        self.assertFalse(records["margin"][takers != 0].any())

    def test_the_score_is_learnt_only_from_games_that_were_counted(self):
        model = Checkpoint.load(FORMATS / "checkpoint-v2.npz").models[0]
        records = data.read(FORMATS / "data-v2.fdata")[5, 5].copy()
        outputs = model(Inputs.of(records, "cpu"))
        self.assertGreater(losses(outputs, records, "cpu")["score"], 0)
        for name in ["win", "treasure_win", "forecast_win", "forecast_treasure_win"]:
            records[name] = 1
        records["treasure_loss"] = records["forecast_treasure_loss"] = 0
        self.assertEqual(losses(outputs, records, "cpu")["score"], 0)

    def test_the_variants_have_half_of_every_batch(self):
        records = np.zeros(1000, data.record_type(9, 9))
        records["globals"][:10, data.HAS_DRAGONS] = 1
        window = Window()
        window.add({(9, 9): records, (7, 7): np.zeros(1000, data.record_type(7, 7))})
        for seed in range(5):
            self.assertEqual(data.is_plain_go(window.draw(np.random.default_rng(seed))).mean(), 0.5)

    def test_a_symmetry_turns_planes_and_targets_alike(self):
        records = data.read(self.FILE)[7, 5]
        after = turned(records.copy(), 7)
        for name in ["planes", "policy", "ownership"]:
            np.testing.assert_array_equal(after[name][:, 4, 5], records[name][:, 0, 1])

    def test_bad_data_is_refused_with_the_cause(self):
        good = self.FILE.read_bytes()
        huge = data.read(self.FILE)[7, 5].copy()
        huge["margin"][3] = 1e30
        for file, cause in [
            (b"", "not Fafnir's"),
            (good[:8] + b"\3" + good[9:], "newer Fafnir"),
            (good[:-9], "cut short"),
            (good[:-1] + bytes([good[-1] ^ 1]), "corrupt"),
            (good[:12] + b"\1\0\0\0" + good[16:], "announces"),
            (good[:16] + zlib.compress(b"\x20\x20"), "impossible size"),
            (data.as_file({(7, 5): huge}), "out of range: margin"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(Refusal, cause):
                data.parse(file)


class LoopTest(InFolder):
    TINY = (
        "--fresh 1x32 --variant treasure --size 5 --treasures B2 --games 60 --playouts 8"
        " --rate 0.003 --threads 1 --match-every 4 --match-games 4"
    )

    def command(self, more):
        options = f"{self.TINY} {more}".split()
        return [ROOT / "scripts/train", self.folder, "--engine", FAFNIR, *options]

    def test_a_tiny_run_survives_a_kill_and_learns(self):
        with subprocess.Popen(
            self.command(""), stdout=subprocess.PIPE, text=True, start_new_session=True
        ) as first:
            next(line for line in first.stdout if line.startswith("generation 1,"))
            os.killpg(first.pid, signal.SIGKILL)
        self.assertNotIn("generation 1,", output_of(*self.command("--generations 12")))

        history = list(map(json.loads, (self.folder / "history.jsonl").read_text().splitlines()))
        self.assertEqual([entry["generation"] for entry in history[:8]], list(range(1, 9)))
        for name in ["policy", "ownership"]:
            self.assertLess(history[-1]["losses"][name], 0.95 * history[0]["losses"][name])
        self.assertEqual([history[i]["match"][1] for i in (3, -1)], [4, 4])
        self.assertTrue((self.folder / "elo.png").read_bytes().startswith(b"\x89PNG"))
        for network in ["best.fnet", "latest.fnet"]:
            options = ["--size", "9", "--playouts", "8", "--network", self.folder / network]
            self.assertRegex(output_of(FAFNIR, *options, text="genmove b\n"), r"^= [A-J]\d")

    def test_the_rate_falls_evenly_towards_the_last(self):
        output_of(*self.command("--games 4 --generations 4 --last-rate 0.001"))
        history = Checkpoint.load(self.folder / "checkpoint.npz").history
        np.testing.assert_allclose([e["rate"] for e in history], [0.003, 0.0025, 0.002, 0.0015])

    def test_a_generation_is_whole_though_begun_during_learning(self):
        output_of(*self.command("--threads 2 --generations 2"))
        files = list((self.folder / "data/0002").glob("*.fdata"))
        self.assertEqual(len(files), 3)
        last = Checkpoint.load(self.folder / "checkpoint.npz").history[-1]
        self.assertEqual(last["positions"], sum(len(data.read(file)[5, 5]) for file in files))

    def test_games_played_meanwhile_give_back_their_threads(self):
        engine = Engine(FAFNIR, 4, {"size": "5"})
        options = {"playouts": 2, "seed": 1, "out": self.folder}
        with engine.self_play_meanwhile({**options, "games": 1}, None, 2) as threads_playing:
            while threads_playing():
                time.sleep(0.01)
        self.assertTrue(data.read(self.folder / "1-00001.fdata"))
        with engine.self_play_meanwhile({**options, "games": 10**8}, None, 2) as threads_playing:
            self.assertEqual(threads_playing(), 2)
        self.assertEqual(threads_playing(), 0)

    def test_a_deepened_start_learns_in_its_new_blocks(self):
        start = FORMATS / "checkpoint-v1.npz"
        command = [word for word in self.command("") if word not in ("--fresh", "1x32")]
        command += ["--start", start, "--generations", "1", "--blocks"]
        done = subprocess.run([*command, "41"], capture_output=True, text=True)
        self.assertIn("--blocks must be from", done.stderr)
        output_of(*command, "4")
        blocks = Checkpoint.load(self.folder / "checkpoint.npz").models[0].blocks
        self.assertEqual(len(blocks), 4)
        self.assertTrue(blocks[-1].second.convolution.weight.any())

    def test_only_the_tower_of_the_game_learns(self):
        start = FORMATS / "checkpoint-v3.npz"
        command = [word for word in self.command("") if word not in ("--fresh", "1x32")]
        output_of(*command, "--start", start, "--generations", "1")
        pairs = zip(*(Checkpoint.load(p).models for p in (start, self.folder / "checkpoint.npz")))
        self.assertEqual([export(old) != export(new) for old, new in pairs], [False, True, False])

    def test_a_list_of_variants_limits_the_games_and_the_matches(self):
        start = FORMATS / "checkpoint-v3.npz"
        tiny = "--size 9 --games 4 --playouts 2 --threads 1 --generations 1 --match-games 2"
        command = [ROOT / "scripts/train", self.folder, "--engine", FAFNIR, "--start", start]
        output_of(*command, "--variants", "balaur:2,hoard", *tiny.split())
        trained = Checkpoint.load(self.folder / "checkpoint.npz")
        pairs = zip(Checkpoint.load(start).models, trained.models)
        self.assertEqual([export(old) != export(new) for old, new in pairs], [False, False, True])
        self.assertEqual(list(trained.history[-1]["kinds"]), ["balaur 9", "hoard 9"])

    def test_a_run_of_format_1_goes_on(self):
        shutil.copy(FORMATS / "checkpoint-v1.npz", self.folder / "checkpoint.npz")
        shutil.copy(FORMATS / "network-v1.fnet", self.folder / "best.fnet")
        (self.folder / "data/0003").mkdir(parents=True)
        shutil.copy(FORMATS / "data-v1.fdata", self.folder / "data/0003")
        self.assertIn("generation 4,", output_of(*self.command("--generations 1")))

    def test_diverging_keeps_the_last_checkpoint(self):
        done = subprocess.run(self.command("--rate 1e30"), capture_output=True, text=True)
        self.assertIn("diverged", done.stderr)
        self.assertEqual(Checkpoint.load(self.folder / "checkpoint.npz").history, [])

    def test_a_forfeit_is_no_result(self):
        engine = Engine(FAFNIR, 1, {"size": "5"})
        faulty = shlex.join([sys.executable, str(ROOT / "tests/bench/faulty_engine.py"), "error"])
        with self.assertRaisesRegex(Refusal, "forfeited: error"):
            engine.referee([faulty, faulty], {"games": 1, "out": self.folder})

    def test_a_wrong_game_is_one_line_and_changes_nothing(self):
        done = subprocess.run(self.command("--rules golf"), capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr.count("\n")), (2, 1))
        self.assertIn("golf", done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_matches_keep_to_games_that_can_be_played(self):
        def games(**options):
            kinds = Engine(FAFNIR, 1, options).match_games([9])
            return [(kind["variant"], int(kind["size"])) for kind in kinds]

        self.assertEqual(games(size="7"), [("go", 7)])
        self.assertEqual(games(variant="treasure", treasures="K10"), [("treasure", 19)])
        self.assertEqual(games(handicap="5", size="9"), [("go", 9)])
        with self.assertRaisesRegex(Refusal, "no standard nests"):
            games(variant="balaur", size="7")

    def test_matches_open_at_random_unless_there_are_dragons(self):
        engine = Engine(FAFNIR, 1, {})
        summary = {"wins": [1, 0], "draws": 0, "games": 1}
        with mock.patch.object(engine, "referee", return_value=summary) as referee:
            engine.match([BUILT_IN / "best.fnet"] * 2, engine.match_games([9]), 4, 1)
        terms = [call.args[1] for call in referee.call_args_list]
        self.assertEqual([t["variant"] for t in terms if t["opening-moves"]], ["go", "treasure"])

    def test_elo_of_a_score(self):
        self.assertAlmostEqual(Score(74.5, 99).elo(), 190.85, places=2)
        self.assertAlmostEqual(Score(49.5, 99).elo_margin(), 68.10, places=2)


class TeacherTest(InFolder):
    def setUp(self):
        super().setUp()
        self.file = self.folder / "teacher.bin.gz"
        self.file.write_bytes(random_teacher())

    def positions(self, options):
        out = self.folder / options.replace(" ", "")
        output_of(
            FAFNIR, "selfplay", "--size=9", "--games=2", "--seed=1", "--out", out, *options.split()
        )
        before = data.read_all(out.glob("*.fdata"))[9, 9]
        before = before[~data.has(before, data.TWO_PASSES)]
        before = before[abs(before["score_offset"]) <= MOST_KOMI]
        return before, Teacher(self.file, "cpu").label({(9, 9): before})[9, 9]

    def test_go_gets_all_its_targets_from_the_teacher(self):
        before, after = self.positions("--variant go --rules japanese --playouts 1")
        self.assertFalse(before["policy"].any())
        np.testing.assert_allclose(
            (after["policy"].sum((1, 2)) + after["pass"]) / 0xFFFF, 1, atol=1e-3
        )
        self.assertFalse(after["policy"][after["planes"] >> data.PLAYABLE & 1 == 0].any())
        self.assertTrue(((after["win"] > 0) & (after["win"] < 1)).all())

    def test_the_teacher_is_not_asked_about_a_huge_komi(self):
        unsearched, _ = self.positions("--variant go --rules japanese --playouts 1")
        searched, _ = self.positions("--variant go --rules japanese --playouts 2")
        records = np.concatenate([unsearched[:1].repeat(4), searched[:1]])
        records["score_offset"] = [-100.5, -100, 100, 100.5, 300]
        after = Teacher(self.file, "cpu").label({(9, 9): records})[9, 9]
        self.assertCountEqual(after["score_offset"], [-100, 100, 300])
        self.assertEqual(after[after["score_offset"] == 300].tobytes(), records[-1:].tobytes())

    def test_advice_counts_as_far_as_a_count_is_likely_and_never_against_a_veto(self):
        searched = np.array([[0.5, 0.5, 0]] * 3)
        advice = np.array([[0.197, 0.022, 0.781]] * 3)
        shares = advised(searched, advice, count_chance=np.array([0, 0.5, 1]))
        np.testing.assert_allclose(shares[:, 0] / shares[:, 1], [1, 8**0.175, 8**0.35])
        np.testing.assert_allclose(shares.sum(1), 1)
        self.assertFalse(shares[:, 2].any())

    def test_treasure_go_gets_ownership_and_advice_and_dragons_nothing(self):
        before, after = self.positions("--variant treasure --rules japanese --playouts 2")
        for name in data.NUMBERS:
            np.testing.assert_array_equal(before[name], after[name])
        self.assertTrue((before["policy"] != after["policy"]).any())
        self.assertFalse(after["policy"][before["policy"] == 0].any())
        at_treasure = before["planes"] >> data.TREASURES & 1 == 1
        is_same = before["ownership"] == after["ownership"]
        self.assertTrue(is_same[at_treasure].all())
        self.assertLess(is_same[~at_treasure].mean(), 0.1)
        before, after = self.positions("--variant balaur --playouts 2")
        self.assertEqual(before.tobytes(), after.tobytes())

    def test_a_file_that_is_no_teacher_is_refused(self):
        for contents in [b"", b"text", random_teacher()[:500], gzip.compress(b"name 15 22 19")]:
            self.file.write_bytes(contents)
            with self.assertRaisesRegex(Refusal, "no KataGo network of format 8"):
                Teacher(self.file, "cpu")

    def test_a_taught_run_goes_on_from_its_checkpoint_alone(self):
        def run(name, *start):
            tiny = "--size 7 --games 6 --playouts 2 --threads 1 --generations 1 --match-games 2"
            command = [ROOT / "scripts/train", self.folder / name, "--engine", FAFNIR, *start]
            output_of(*command, "--teacher", self.file, *tiny.split())
            return Checkpoint.load(self.folder / name / "checkpoint.npz").history

        run("first", "--fresh", "1x32")
        history = run("second", "--start", self.folder / "first/checkpoint.npz")
        self.assertEqual([entry["teacher"] for entry in history], ["teacher.bin.gz"] * 2)
        labelled = data.read_all((self.folder / "second/data/0002/labelled").glob("*.fdata"))[7, 7]
        self.assertEqual(set(data.is_plain_go(labelled)), {False, True})

    def test_playouts_by_size_leave_the_games_for_the_teacher_unsearched(self):
        tiny = "--fresh 1x32 --size 7 --games 2 --threads 1 --generations 1 --match-games 2"
        command = [ROOT / "scripts/train", self.folder, "--engine", FAFNIR, "--teacher", self.file]
        output_of(*command, *tiny.split(), "--playouts-by-size", "7:2")
        games = self.folder / "data/0001"
        recipe = json.loads((games / "selfplay.json").read_text())["options"]
        self.assertEqual(recipe["playouts-by-size"], "7:2")
        self.assertFalse(is_searched(data.read_all(games.glob("go/*.fdata"))[7, 7]).any())


class GateTest(unittest.TestCase):
    def test_a_network_that_knows_little_solves_fewer_problems(self):
        engine, problems = Engine(FAFNIR, 1, {}), gate.read_suite()[:12]
        trained = gate.count_solved(engine, ROOT / "tests/cases/frozen.fnet", problems)
        untrained = gate.count_solved(engine, FORMATS / "network-v1.fnet", problems)
        self.assertGreaterEqual(trained, 10)
        self.assertFalse(gate.knows_enough(untrained, trained))

    def test_the_best_must_win_its_match_and_pass_the_gate(self):
        self.assertTrue(gate.is_crowned({"match": [40, 80], "gate": [11, 12]}))
        self.assertFalse(gate.is_crowned({"match": [39, 80], "gate": [12, 12]}))
        self.assertFalse(gate.is_crowned({"match": [70, 80], "gate": [10, 12]}))
        kinds = {"go 9": [38, 40], "balaur 9": [12, 40]}
        self.assertFalse(gate.is_crowned({"match": [50, 80], "gate": [12, 12], "kinds": kinds}))

    def test_the_proven_problems_are_those_that_the_prover_makes(self):
        self.assertTrue(
            gate.SUITES[1].read_text().startswith(output_of(TOOLS / "proven_problems", "6"))
        )


class BalanceTest(InFolder):
    def test_the_fit_finds_a_known_curve(self):
        estimate = fit([Trial(2, 750, 1000), Trial(10, 250, 1000)], 40)
        self.assertAlmostEqual(estimate.komi, 6)
        self.assertAlmostEqual(estimate.slope, np.log(3) / 4, delta=0.01)
        # The standard error is 1 / (slope * sqrt(2000 * 3/4 * 1/4)), which is 0.188.
        self.assertAlmostEqual(estimate.high, 6.37, delta=0.1)
        self.assertAlmostEqual(estimate.low, 5.63, delta=0.1)

    def test_a_fair_komi_far_from_the_first_guess_is_reached(self):
        for fair in (50, -30):
            study = Study("balaur 9")
            for _ in range(14):
                komi = study.next_komi()
                study.trials.append(Trial(komi, round(10 / (1 + np.exp((komi - fair) / 2))), 10))
            self.assertAlmostEqual(study.estimate().komi, fair, delta=1)

    def test_a_game_that_black_always_wins_has_no_fair_komi(self):
        command = [ROOT / "scripts/balance", self.folder, "--engine", FAFNIR, "--games", "20"]
        # Black's first stone takes the treasure in the corner.
        report = json.loads(output_of(*command, "treasure 3 treasures=A1,A2,B2"))
        self.assertEqual((report["black_wins"], report["treasure_endings"]), (20, 20))
        self.assertEqual(report["interval"][1], 9)
        self.assertTrue((self.folder / "komi.png").exists())


if __name__ == "__main__":
    unittest.main()
