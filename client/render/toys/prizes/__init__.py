"""What scores or unlocks where it stands."""

from client.render.toys.picture import Pictures
from client.render.toys.prizes.parcel import parcel
from client.render.toys.prizes.pose_outline import pose_outline

PICTURES: Pictures = {"poseOutline": pose_outline, "parcel": parcel}
