"""What is kept on disk, through Tortoise ORM."""
