"""Who is playing, what each has earned, and how that reaches the disk and a relay."""
