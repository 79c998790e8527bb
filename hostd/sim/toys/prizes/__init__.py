"""What scores or unlocks where it stands."""

from hostd.sim.toys.behaviour import Makers
from hostd.sim.toys.prizes.parcel import Parcel
from hostd.sim.toys.prizes.pose_outline import PoseOutline

BEHAVIOURS: Makers = {"poseOutline": PoseOutline, "parcel": Parcel}
