"""The course: every scene, in the order in which Next leads through them."""

from gbviz.course.scenes import boosting, ensembles, ridge_lasso, xgboost

CHAPTERS = (ensembles.CHAPTER, boosting.CHAPTER, ridge_lasso.CHAPTER, xgboost.CHAPTER)
SCENES = {scene.name: scene for chapter in CHAPTERS for scene in chapter.scenes}
PAGE_OF = {scene.name: chapter.page for chapter in CHAPTERS for scene in chapter.scenes}
COURSE = tuple(SCENES)
