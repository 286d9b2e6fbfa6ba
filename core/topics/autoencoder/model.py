"""Five autoencoders in one: each squeezes a row into a code, and rebuilds the row from it.

linear       no activation at all. It finds PCA's subspace (Baldi and Hornik, 1989).
simple       tanh layers on both sides of the code, so that it can bend.
denoising    is shown a noisy row, and must rebuild the true one (Vincent and others, 2008).
sparse       has a penalty on every active unit of a wide code.
variational  encodes a row as a Gaussian, with a penalty on its distance from N(0, I)
             (Kingma and Welling, 2014).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...numerics import Random
from ...numerics.networks import Stack, Weights
from ...numerics.optimizers import Array


class Pass(NamedTuple):
    """The values of every layer, for m rows."""

    encoding: list[Array]  #: The inputs, and the outputs of each layer of the encoder.
    codes: Array  #: (m, k) For the variational one, the means.
    spreads: Array | None  #: (m, k) The standard deviations around those means.
    decoding: list[Array]  #: The codes that were decoded, and each layer's outputs.


@dataclass(frozen=True)
class Model:
    encoder: Stack
    decoder: Stack
    is_linear: bool = False
    sigmoid: bool = False  #: Whether the outputs are the log-odds of intensities from 0 to 1.
    nonnegative: bool = False  #: Whether the decoder's weights are kept from going negative.
    error_weight: float = 1.0
    noise: float = 0.0  #: The deviation of the noise on the inputs.
    sparsity: float = 0.0  #: λ, the weight of the penalty on activity in the code.
    beta: float | None = None  #: β, the weight of the KL divergence, if it is variational.

    @property
    def size(self) -> int:
        return self.encoder.size + self.decoder.size

    @property
    def code_size(self) -> int:
        return self.decoder.layers[0].inputs

    def halves(self, parameters: Array) -> tuple[Array, Array]:
        return parameters[: self.encoder.size], parameters[self.encoder.size :]

    def weights(self, parameters: Array) -> Weights:
        """Of every layer, as views of `parameters`."""
        of_encoder, of_decoder = self.halves(parameters)
        return [*self.encoder.weights(of_encoder), *self.decoder.weights(of_decoder)]

    def random_weights(self, random: Random) -> Array:
        """In single precision, except for the linear one, which is compared closely with PCA."""
        halves = [half.random_weights(random) for half in (self.encoder, self.decoder)]
        return self.constrained(
            np.concatenate(halves, dtype=float if self.is_linear else np.float32)
        )

    def constrained(self, parameters: Array) -> Array:
        """The nearest weights that are allowed."""
        if not (self.nonnegative or self.is_linear):
            return parameters
        allowed = parameters.copy()
        if self.nonnegative:  # Parts that only add become strokes (Lee and Seung, 1999).
            of_decoder = self.halves(allowed)[1]
            of_decoder.clip(0, out=of_decoder)
        else:  # Centered rows need no biases, and without them the codes are centered too.
            for _matrix, biases in self.weights(allowed):
                biases[:] = 0
        return allowed

    def corrupted(self, rows: Array, random: Random) -> Array:
        if not self.noise:
            return rows
        return np.asarray(rows + random.normal(0, self.noise, rows.shape).astype(rows.dtype))

    def draws(self, rows: Array, random: Random) -> Array | None:
        if self.beta is None:
            return None
        return random.normal(size=(len(rows), self.code_size)).astype(rows.dtype)

    def forward(self, parameters: Array, inputs: Array, draws: Array | None = None) -> Pass:
        """With (m, k) standard normal `draws`, a variational one decodes samples and not means."""
        encoding, codes, spreads = self.encode(parameters, inputs)
        decoded = codes if spreads is None or draws is None else codes + spreads * draws
        return Pass(encoding, codes, spreads, self.decode(parameters, decoded))

    def encode(self, parameters: Array, inputs: Array) -> tuple[list[Array], Array, Array | None]:
        """The first three parts of a `Pass`."""
        encoding = self.encoder.forward(self.halves(parameters)[0], inputs)
        codes, logs = np.hsplit(encoding[-1], [self.code_size])
        return encoding, codes, None if self.beta is None else np.exp(logs)

    def decode(self, parameters: Array, codes: Array) -> list[Array]:
        return self.decoder.forward(self.halves(parameters)[1], codes)

    def rebuilt(self, outputs: Array) -> Array:
        """The decoder's outputs as rows. Intensities come from the sigmoid, 1 / (1 + e⁻ᵃ)."""
        return 0.5 + 0.5 * np.tanh(0.5 * outputs) if self.sigmoid else outputs

    def errors(self, passed: Pass, rows: Array) -> Array:
        """(m, d) The cross-entropy of each pixel, or else each squared error."""
        outputs = passed.decoding[-1]
        if self.sigmoid:
            # This is ln(1 + eᵃ), which `np.logaddexp` takes several times as long for.
            softplus = np.maximum(outputs, 0) + np.log1p(np.exp(-np.abs(outputs)))
            return np.asarray(softplus - rows * outputs)
        return np.asarray(self.error_weight * (outputs - rows) ** 2)

    def penalties(self, parameters: Array, passed: Pass) -> Array:
        """(m, k) Each row's penalty for each number of its code."""
        codes, spreads = passed.codes, passed.spreads
        if self.beta is not None and spreads is not None:
            return np.asarray(self.beta * ((codes**2 + spreads**2 - 1) / 2 - np.log(spreads)))
        return self.sparsity * codes * self.lengths(parameters)

    def gradient(
        self, parameters: Array, inputs: Array, rows: Array, draws: Array | None = None
    ) -> Array:
        """Of the loss: the errors and the penalties, summed for each row and averaged over rows."""
        passed, count = self.forward(parameters, inputs, draws), len(rows)
        of_encoder, of_decoder = self.halves(parameters)
        residuals = self.rebuilt(passed.decoding[-1]) - rows
        gradients = residuals * ((1 if self.sigmoid else 2 * self.error_weight) / count)
        for_decoder, gradients = self.decoder.backward(of_decoder, passed.decoding, gradients)

        if self.sparsity:
            lengths, parts = self.lengths(parameters), self.parts(parameters)
            gradients = gradients + self.sparsity * lengths / count
            activity = self.sparsity * passed.codes.mean(axis=0)
            self.decoder.weights(for_decoder)[0][0][:] += (activity / lengths)[:, None] * parts
        if self.beta is not None and passed.spreads is not None:
            # The sample is mean + spread · draw, and the encoder puts out the log of the spread.
            at_means = gradients + self.beta * passed.codes / count
            noise = passed.decoding[0] - passed.codes
            at_logs = gradients * noise + self.beta * (passed.spreads**2 - 1) / count
            gradients = np.hstack([at_means, at_logs])

        for_encoder, _at_inputs = self.encoder.backward(of_encoder, passed.encoding, gradients)
        return np.concatenate([for_encoder, for_decoder])

    def parts(self, parameters: Array) -> Array:
        """Each code unit's outgoing weights. With no hidden layer, what it adds to a row."""
        return self.decoder.weights(self.halves(parameters)[1])[0][0]

    def lengths(self, parameters: Array) -> Array:
        """(k,) The penalty is scaled by these, or larger weights would let a unit avoid it."""
        return np.asarray(np.sqrt(np.square(self.parts(parameters)).sum(axis=1) + 1e-12))
