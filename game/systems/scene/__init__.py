"""The systems of the scene. They turn events into things to see and hear, and need no window."""

from game.ecs.schedule import SystemTable
from game.systems.scene.callouts import CalloutSystem
from game.systems.scene.effects import EffectSystem
from game.systems.scene.expiry import ExpirySystem
from game.systems.scene.figures import FigureSystem
from game.systems.scene.flights import FlightSystem
from game.systems.scene.moments import MomentSystem
from game.systems.scene.mood import MoodSystem
from game.systems.scene.motion import MotionSystem
from game.systems.scene.sound import SoundSystem
from game.systems.scene.warning import WarningSystem
from game.toolkit.phases import ScenePhase

SCENE_SYSTEMS: SystemTable = (
    (ScenePhase.SHOW, "warning", WarningSystem),
    (ScenePhase.SHOW, "expiry", ExpirySystem),
    (ScenePhase.SHOW, "motion", MotionSystem),
    (ScenePhase.SHOW, "mood", MoodSystem),
    (ScenePhase.SHOW, "figures", FigureSystem),
    (ScenePhase.EFFECTS, "effects", EffectSystem),
    (ScenePhase.EFFECTS, "moments", MomentSystem),
    (ScenePhase.EFFECTS, "callouts", CalloutSystem),
    (ScenePhase.EFFECTS, "flights", FlightSystem),
    (ScenePhase.EFFECTS, "sound", SoundSystem),
)
