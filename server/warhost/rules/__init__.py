"""The rule language that every tier decides with, and the dice."""
