"""The sound of a video, in step with its picture."""

import math
from dataclasses import replace

from vocaltract.errors import InputError
from vocaltract.limits import Limits
from vocaltract.media.audio import decode_sound_track
from vocaltract.media.video import Video
from vocaltract.units import SAMPLE_RATE, Floats

# Sound that is stretched by more than this share has delays that are not the speaker's.
_SMALL_CHANGE = 0.05


def with_sound(video: Video, data: bytes, limits: Limits) -> tuple[Video, Floats]:
    """The video, with `stamps` only if its sound follows them, and that sound from its first frame on.

    Where `fps` does more than round the file's rate, the sound follows the rate that fits its length.
    """
    if not video.has_sound:
        raise InputError("The video has no sound track to settle voicing. Leave that option off.")
    if video.stamps is None:
        return video, decode_sound_track(data, 0, limits)
    sound = decode_sound_track(data, video.stamps[0], limits)
    stretch = (video.stamps[-1] - video.stamps[0]) / video.times[-1]
    own_rate = video.frame_rate / stretch
    if any(math.isclose(video.frame_rate, round(own_rate, digits)) for digits in (0, 1, 2, 9)):
        return video, sound
    seconds = len(sound) / SAMPLE_RATE
    if abs(seconds - video.duration) < abs(seconds - video.duration * stretch):
        return replace(video, stamps=None), sound
    if abs(stretch - 1) > _SMALL_CHANGE:
        raise InputError(
            f"The sound lasts {seconds:.2f} s, which fits the file's own {own_rate:.4g} "
            f"frames a second, not {video.frame_rate:g}. Leave out either fps or use_sound."
        )
    return video, sound
