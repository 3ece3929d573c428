"""What a provider does before its first call. The conformance cases test the calls."""

import unittest
from dataclasses import dataclass

from skillcheck_sdk import Provider, _wire


@dataclass
class Settings:
    region: None | str = None  # noqa: RUF036


class SetupTest(unittest.TestCase):
    def test_each_setup_runs_with_the_settings(self):
        settings, seen = Settings(), []
        provider = Provider(settings=settings)
        provider.setup(lambda: seen.append(settings.region))
        provider.setup(lambda: seen.append("second"))
        provider._configure(_wire.field(1, '{"region": "eu"}'))
        self.assertEqual(seen, ["eu", "second"])

    def test_a_setup_that_would_not_run_is_refused(self):
        async def awaits():
            pass

        def yields():
            yield

        for setup in (awaits, yields):
            with self.assertRaisesRegex(TypeError, "not await or yield"):
                Provider().setup(setup)

    def test_a_class_is_refused_as_settings(self):
        with self.assertRaisesRegex(TypeError, r"write Settings\(\)"):
            Provider(settings=Settings)
